"""What a round is played by."""

from typing import NamedTuple

FEWEST_PLAYERS = 3
SEATS = range(1, 14)
FINALE_CARDS = 8

UNNAMED = "unnamed"
FOULS = ("right hand", "swearing", "elbows", "too few cards", "touching hands")
CORE_RULES = ("one at a time", "too many cards", "joker passed back")


class Rules(NamedTuple):
    """Durations are in microseconds. The settings give each its default and meaning."""

    edition: str
    countdown: int
    call_timeout: int
    ask_timeout: int
    call_freeze: int
    foul_freeze: int
    shield: int
    draw: int
    settle: int
    echo: int
    house_fouls: tuple[str, ...]

    @property
    def special(self) -> bool:
        return self.edition == "special"

    @property
    def foul_names(self) -> tuple[str, ...]:
        """What yellow steps through."""
        return (UNNAMED, *(FOULS if self.special else ()), *CORE_RULES, *self.house_fouls)
