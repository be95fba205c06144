"""The settings themselves."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from yfj_device.clock import micros
from yfj_device.errors import BadInput, did_you_mean, quoted
from yfj_device.game.rules import SEATS, Rules
from yfj_device.settings.kinds import Choice, Kind, Seconds, Switch, Text, TextList, Value, Whole

EDITIONS = ("special", "classic")
VOLUMES = ("loud", "medium", "quiet")


class Setting(NamedTuple):
    key: str
    kind: Kind
    default: Value
    help: str

    def parse(self, written: object) -> Value:
        try:
            return self.kind.parse(written)
        except ValueError as error:
            cause = f" ({error})" if error.args else ""
            raise BadInput(
                f"{self.key} cannot be {quoted(written)}{cause}; use {self.kind.allowed}"
            ) from None


_DECLARED = (
    Setting("rules.edition", Choice(*EDITIONS), "special", "Classic has no calls or freezes"),
    Setting("rules.countdown", Seconds(0, 60), 3, "From green to the start of play"),
    Setting("rules.call_timeout", Seconds(0.1, 600), 12, "Until an undecided call lapses"),
    Setting("rules.ask_timeout", Seconds(0.1, 600), 5, 'Until an unanswered "who?" lapses'),
    Setting("rules.call_freeze", Seconds(0, 600), 20, "The freeze for losing a call"),
    Setting("rules.foul_freeze", Seconds(0, 600), 5, "The freeze for a foul"),
    Setting("rules.shield", Seconds(0, 600), 5, "A caught holder is safe this long after the thaw"),
    Setting("rules.draw", Seconds(0, 60), 4, "The show of drawing who flips first"),
    Setting(
        "rules.settle", Seconds(0, 10), 0.7, "All presses are ignored this long after a ruling"
    ),
    Setting("rules.echo", Seconds(0, 30), 2, "A colour is ignored this long after doing its job"),
    Setting("rules.house_fouls", TextList(12, 24), (), "Your own fouls, for yellow to name"),
    Setting("show.brightness", Whole(5, 100, "%"), 80, "Lamps, ring and display, in per cent"),
    Setting("show.volume", Choice(*VOLUMES), "loud", "The buzzer's volume"),
    Setting("show.mute", Switch(), False, "No sound at all"),
    Setting("show.forfeit", Text(40, 1), "Finish the cup", "What the loser is told to do"),
    Setting("show.clean_language", Switch(), False, "No swearing on the display"),
    Setting("show.saver_after", Seconds(10, 3600), 300, "From the last press to the screen saver"),
    Setting("show.upside_down", Switch(), False, "Turn the display to face the other way"),
    Setting("buttons.allowance", Seconds(0, 0.25), 0.005, "How late real pins may deliver an edge"),
    *(Setting(f"names.{seat}", Text(20), "", f"Who sits at seat {seat}") for seat in SEATS),
)
CATALOGUE = {setting.key: setting for setting in _DECLARED}


def find_setting(written: str) -> Setting:
    """By dotted name, in any letter case, with spaces or hyphens for underscores."""
    key = ".".join(re.sub(r"[\s-]+", "_", part.strip()) for part in written.lower().split("."))
    if key in CATALOGUE:
        return CATALOGUE[key]
    misplaced = [known for known in CATALOGUE if known.split(".")[1] == key.split(".")[-1]]
    if key.startswith("names."):
        mend = "use names.1 to names.13"
    else:
        mend = f"did you mean {misplaced[0]}?" if misplaced else did_you_mean(key, CATALOGUE)
    raise BadInput(f"there is no setting {quoted(written)}; {mend}")


class Settings:
    """A checked value for every setting. Immutable, so any thread may read it."""

    def __init__(self, given: Mapping[str, Value] | None = None) -> None:
        values: dict[str, Any] = {key: setting.default for key, setting in CATALOGUE.items()}
        values.update(given or {})
        self.values: Mapping[str, Value] = values
        rules = (values[f"rules.{field}"] for field in Rules._fields)
        self.rules = Rules._make(micros(v) if isinstance(v, int | float) else v for v in rules)
        self.names: Mapping[int, str] = {s: name for s in SEATS if (name := values[f"names.{s}"])}
        self.brightness: float = values["show.brightness"] / 100
        self.volume: str = values["show.volume"]
        self.mute: bool = values["show.mute"]
        self.forfeit: str = values["show.forfeit"]
        self.clean_language: bool = values["show.clean_language"]
        self.saver_after = micros(values["show.saver_after"])
        self.upside_down: bool = values["show.upside_down"]
        self.allowance = micros(values["buttons.allowance"])

    def changed(self, changes: Mapping[str, Value]) -> "Settings":
        return Settings({**self.values, **changes})

    def unusual(self) -> dict[str, Value]:
        """The values that differ from their defaults."""
        return {key: value for key, value in self.values.items() if value != CATALOGUE[key].default}
