"""The round on the table: seeing it, pressing its buttons and overruling it."""

import os
from collections.abc import Callable

from yfj_device import __version__
from yfj_device.box.control.base import ControlBase, Result, operation
from yfj_device.box.control.replies import Json, event_json, ruling_json, table_json
from yfj_device.box.evening import Evening
from yfj_device.box.refusals import refusal
from yfj_device.errors import BadInput, Unavailable, did_you_mean, quoted
from yfj_device.game.events import Event
from yfj_device.game.table import Ask, Phase
from yfj_device.script import parse_button, round_script
from yfj_device.show.scene import Scene
from yfj_device.show.words import undo_offer
from yfj_device.store.base import SETTINGS


class PlayControl(ControlBase):
    _revised: tuple[object, object, str] = (None, None, "")

    @operation
    def table(self) -> Result:
        """Its `revision` changes whenever the settings or the history do."""
        scene = self._box.ask(_scene_now)
        (settings, book, revision), newest = self._revised, self._box.store.book
        if settings is not scene.settings or book is not newest:
            revision = os.urandom(4).hex()  # not `secrets`, which loads 4 MiB of OpenSSL
            self._revised = scene.settings, newest, revision
        troubles = self._box.health.troubles
        others = [f"{part}: {why}" for part, why in troubles.items() if part != SETTINGS]
        data = table_json(scene) | {"layout": self._box.layout.name, "revision": revision}
        return Result(data, (*self._settings_notes(), *others))

    @operation
    def press(self, button: str) -> Result:
        """Judged like the real button. A press that the game ignores is no failure."""
        pressed = parse_button(button, self._box.layout.seats)
        events, scene = self._play(lambda evening: evening.press(pressed))
        why = refusal(events, scene.names)
        data = {
            "button": pressed if isinstance(pressed, int) else str(pressed),
            "ignored": str(events[-1].detail) if why else None,
            "why": why,
            **_outcome(events, scene),
        }
        warning = "the press counted, but a power cut would lose it"
        return Result(data, self._note_if_unsaved(warning))

    @operation
    def rule(self, ask: str, seat: int, foul: int = 0, caller: int | None = None) -> Result:
        """A ruling in one step. `foul` is a position in the table's `fouls`.

        For a lost call, `caller` is the seat that called, or 0 if there was no call.
        """
        if ask not in tuple(Ask):
            raise BadInput(f"there is no ruling {quoted(ask)}; {did_you_mean(ask[:40], Ask)}")
        self._check_seat(seat)
        if caller:
            self._check_seat(caller)

        def act(evening: Evening) -> tuple[Event, ...]:
            if ask == Ask.LEAVE and evening.table.phase is Phase.LOBBY:
                return evening.leave(seat)
            if foul not in range(len(evening.table.rules.foul_names)):
                raise BadInput("this round has no such foul; choose it again")
            return evening.rule(Ask(ask), seat, foul, caller)

        return self._overrule(act, "the ruling counted")

    @operation
    def start_round(self) -> Result:
        """Drops any question or page that the lobby is showing."""
        return self._overrule(Evening.start_round, "the round has started")

    @operation
    def no_call(self) -> Result:
        """Ends a stray call, open or remembered, and forgets its caller."""
        return self._overrule(Evening.no_call, "the call is dropped")

    @operation
    def undo_flip(self) -> Result:
        return self._overrule(Evening.undo_flip, "the flip is taken back")

    @operation
    def undo(self) -> Result:
        def act(evening: Evening) -> Json:
            if not evening.table.in_round or not evening.table.rulings:
                raise BadInput(
                    "there is nothing to undo; only the round on the table can be changed"
                )
            undone, what = evening.table.rulings[-1], undo_offer(_scene_now(evening))
            evening.undo()
            return {
                "undone": ruling_json(undone),
                "what": what,
                "table": table_json(_scene_now(evening)),
            }

        data = self._box.ask(act)
        self._confirm_saved("Taken back.")
        return Result(data)

    @operation
    def end_round(self) -> Result:
        def act(evening: Evening) -> Json:
            if evening.table.phase is Phase.LOBBY:
                raise BadInput("there is no round to end; the box is in the lobby")
            loser = evening.table.loser
            name = evening.scene.names.get(loser or 0, "")
            evening.end_round()
            return {"loser": loser, "name": name, "table": table_json(_scene_now(evening))}

        data = self._box.ask(act)
        self._confirm_saved("The round is over.")
        return Result(data)

    @operation
    def rulings(self) -> Result:
        """Of the round on the table, or else the one before, with that round's names."""
        played = self._box.ask(Evening.latest_round)
        rulings, names = (played.table.rulings, played.names) if played else ((), {})
        seats = [{"seat": seat, "name": name} for seat, name in names.items()]
        return Result({"rulings": [ruling_json(made) for made in rulings], "seats": seats})

    @operation
    def script(self) -> Result:
        played = self._box.ask(Evening.latest_round)
        if played is None:
            raise BadInput("no round has been played yet; play one first")
        return Result(f"# A round from yfj {__version__}, for `yfj replay`\n{round_script(played)}")

    def _overrule(self, act: Callable[[Evening], tuple[Event, ...]], done: str) -> Result:
        events, scene = self._play(act)
        if why := refusal(events, scene.names):
            raise BadInput(why)
        notes = self._note_if_unsaved(f"{done}, but a power cut would lose it")
        return Result({"seat": events[0].seat, **_outcome(events, scene)}, notes)

    def _play(self, act: Callable[[Evening], tuple[Event, ...]]) -> tuple[tuple[Event, ...], Scene]:
        def play(evening: Evening) -> tuple[tuple[Event, ...], Scene]:
            if evening.stop is not None:
                raise Unavailable("the box is stopping; wait for it to start again")
            return act(evening), _scene_now(evening)

        return self._box.ask(play)


def _outcome(events: tuple[Event, ...], scene: Scene) -> Json:
    return {"events": [event_json(event) for event in events], "table": table_json(scene)}


def _scene_now(evening: Evening) -> Scene:
    """A scene's own table dates from the latest event, so its freezes would be too long."""
    return evening.scene._replace(table=evening.table)
