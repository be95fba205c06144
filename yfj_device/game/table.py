"""Everything the box knows about the table at one moment. Immutable, so any thread may read it.

There are two times. `now` always runs, and dates events, settling and the draw. `clock` stops
while the menu is open, and dates everything else.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from yfj_device.game.events import Cue, Event, Why
from yfj_device.game.rules import Rules


class Centre(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    MENU = "menu"


Button = int | Centre  # a number is a seat


def button_named(name: str) -> Button:
    return int(name) if name.isdecimal() else Centre(name)


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    PLAY = "play"
    FINALE = "finale"
    RESULT = "result"


class Ask(StrEnum):
    JOKER = "joker"
    FOUL = "foul"
    SET = "set"
    MARKED = "marked"
    RETURN = "return"
    LEAVE = "leave"


COLOUR_OF = {
    Ask.JOKER: Centre.RED,
    Ask.LEAVE: Centre.RED,
    Ask.FOUL: Centre.YELLOW,
    Ask.SET: Centre.GREEN,
}


class Verdict(StrEnum):
    CAUGHT = "caught"  # held the joker when called
    WRONG_CALL = "wrong call"
    FOUL = "foul"
    SET = "set"
    BACK_IN = "back in"
    MARKED = "marked"  # marked the joker, and lost
    FLIPPED = "flipped"  # flipped the joker, and lost


class Item(StrEnum):
    RESUME = "resume"
    UNDO = "undo"
    MARKED = "marked the joker"
    BACK_IN = "back in"
    END_ROUND = "end round"
    SCORES = "scores"
    AWARDS = "awards"
    HOW_TO_PLAY = "how to play"
    EDITION = "edition"
    VOLUME = "volume"
    SELF_TEST = "self-test"
    NEW_EVENING = "new evening"
    SHUT_DOWN = "shut down"


class Freeze(NamedTuple):
    until: int
    length: int  # what was left just after the latest penalty: the full arc


class Call(NamedTuple):
    caller: int
    opened: int
    until: int
    beaten: tuple[tuple[int, int], ...] = ()  # (seat, microseconds behind), closest first


class Question(NamedTuple):
    ask: Ask
    until: int
    foul: int = 0  # which of the rules' foul names


class Page(NamedTuple):
    """What a menu item shows after the menu has closed."""

    item: Item
    since: int  # on `now`: when it was opened or last turned
    until: int
    turned: int = 0  # counts up without end; the show wraps it
    tested: frozenset[Button] = frozenset()


class Standing(NamedTuple):
    """The part of the table that undo restores."""

    phase: Phase
    playing: tuple[int, ...]
    out: tuple[int, ...]
    freezes: Mapping[int, Freeze]
    shields: Mapping[int, int]
    turn: int | None
    cards_left: int | None
    loser: int | None
    closest: Mapping[int, int]


class Ruling(NamedTuple):
    verdict: Verdict
    seat: int
    at: int
    before: Standing
    caller: int | None = None  # of the call that this ruling decided
    foul: str | None = None


class Table(NamedTuple):
    rules: Rules
    now: int = 0
    clock: int = 0  # restarts from 0 when play begins
    phase: Phase = Phase.LOBBY
    phase_since: int = 0  # on `now`
    playing: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    freezes: Mapping[int, Freeze] = {}
    shields: Mapping[int, int] = {}
    call: Call | None = None
    question: Question | None = None
    turn: int | None = None
    cards_left: int | None = None
    loser: int | None = None
    menu: int | None = None  # the position of the item shown
    page: Page | None = None
    starts_at: int | None = None  # the end of the countdown
    draw_until: int = 0  # on `now`
    settle_until: int = 0  # on `now`
    echoes: Mapping[Centre, int] = {}  # on `now`
    rulings: tuple[Ruling, ...] = ()
    closest: Mapping[int, int] = {}  # each seat's narrowest win of a race this round
    events: tuple[Event, ...] = ()  # since the box last took them

    @property
    def paused(self) -> bool:
        return self.menu is not None

    @property
    def in_round(self) -> bool:
        return self.phase in (Phase.PLAY, Phase.FINALE, Phase.RESULT)

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(sorted(self.playing + self.out))

    def clock_at(self, now: int) -> int:
        return self.clock if self.menu is not None else self.clock + now - self.now

    def standing(self) -> Standing:
        return Standing._make(getattr(self, name) for name in Standing._fields)

    def tell(self, cue: Cue, seat: int | None = None, detail: str = "") -> "Table":
        return self._replace(events=(*self.events, Event(cue, self.now, seat, detail)))

    def refuse(self, button: Button, why: Why) -> "Table":
        return self.tell(Cue.NOT_NOW, button if isinstance(button, int) else None, why)
