"""What each press means, and what the host can do without one."""

from yfj_device.clock import SECOND
from yfj_device.game import calls, queries, questions, rulings, settling
from yfj_device.game.buttons import UNTIMED, Button, Centre, Pad, colour_of
from yfj_device.game.events import Cue, Why
from yfj_device.game.items import Item, Phase
from yfj_device.game.menu import hear_menu, hear_page, items_of, open_menu
from yfj_device.game.offers import answers_offer, hear_offer
from yfj_device.game.phases import Draw, to_countdown, to_lobby
from yfj_device.game.rules import FEWEST_PLAYERS, SEATS
from yfj_device.game.table import COLOUR_OF, Ask, Question, Table

NOBODY = 0  # in place of a caller's seat
_CHATTER = 5 * SECOND  # a wet button's chatter goes on for this long before it is called faulty


def press(
    table: Table, button: Button, draw: Draw, resolution: int = 0, asleep: bool = False
) -> Table:
    """A press at the table's `now`; advance the table to its date first.

    `resolution` is the finest time that the button can measure. `asleep` means that the screen
    saver is on.
    """
    if why := settling.why_ignored(table, button):
        after = table.refuse(button, why)
    elif asleep and table.screen and _answers_unseen(table, button):
        after = _wake(table, button)
    else:
        after = settling.settle_if_phase_changed(table, _hear(table, button, draw, resolution))
    return _note_ruling(table, after, button)


def _answers_unseen(table: Table, button: Button) -> bool:
    """Whether the press could answer or choose something that the screen saver hides."""
    if table.menu is not None:  # its first item, such as resume, does no harm
        return table.menu > 0 and colour_of(button) is Centre.GREEN
    return bool(table.offer or table.page or table.query)


def _wake(table: Table, button: Button) -> Table:
    """The press shows what the screen saver hid, and does not answer it. A seat still joins."""
    if isinstance(button, int) and table.phase is Phase.LOBBY:
        return rulings.join(settling.ignore(table, [button]), button)
    return settling.settle(table).tell(Cue.WOKE)


def _note_ruling(before: Table, after: Table, button: Button) -> Table:
    """Remembers a button's latest rulings, so that they can be named if it proves faulty."""
    earlier = after.ruled_by.get(button, ())
    made = tuple((at, ruling) for at, ruling in earlier if after.now < at + _CHATTER)
    if len(after.rulings) > len(before.rulings):
        made += ((after.now, after.rulings[-1]),)
    return after if made == earlier else after._replace(ruled_by={**after.ruled_by, button: made})


def _hear(table: Table, button: Button, draw: Draw, resolution: int) -> Table:
    if table.menu is not None:
        pairs = items_of(table)[table.menu] is Item.PAIR and colour_of(button) is Centre.GREEN
        if pairs and resolution >= UNTIMED:
            return table.refuse(button, Why.PAUSED)  # only the box's own buttons may pair a host
        return hear_menu(table, table.menu, button)
    if table.query and queries.answers_query(table, button):
        return queries.hear_query(table, table.query, button)
    if table.page:
        return hear_page(table, table.page, button)
    if table.offer:
        if answers_offer(table, button):
            return hear_offer(table, button)
        table = table._replace(offer=None)
    if button is Centre.MENU and table.phase is not Phase.COUNTDOWN:
        return open_menu(settling.ignore(table, [button]))
    if isinstance(button, Pad) and settling.pads_rule(table):
        return questions.hear_pad(table, button, draw)
    question = table.question
    if question and questions.takes(table, question, button):
        return questions.hear(table, question, button, draw)
    if isinstance(button, int):
        return _seat(table, button, resolution)
    return _colour(table, button)


def _colour(table: Table, button: Centre | Pad) -> Table:
    colour = colour_of(button)
    if colour and (what := settling.question_of(table, colour)):
        return questions.ask(table, what)
    match table.phase, colour:
        case Phase.LOBBY, Centre.GREEN:
            if len(table.playing) < FEWEST_PLAYERS:
                return table.refuse(button, Why.TOO_FEW)
            return to_countdown(settling.start_echo(table, colour))
        case (Phase.COUNTDOWN, Centre.RED) | (Phase.RESULT, Centre.GREEN):
            return to_lobby(settling.start_echo(table, colour))
    return table.refuse(button, Why.NO_USE)


def _seat(table: Table, seat: int, resolution: int) -> Table:
    if table.phase is Phase.LOBBY:
        return rulings.join(table, seat)
    if seat not in table.playing:
        return table.refuse(seat, Why.NOT_PLAYING)
    if table.phase is Phase.PLAY and table.rules.special:
        return calls.slam(table, seat, resolution)
    if table.phase is Phase.FINALE:
        return _flip(table, seat)
    return table.refuse(seat, Why.NO_USE)


def _flip(table: Table, seat: int) -> Table:
    if seat != table.turn:
        return table.refuse(seat, Why.NOT_YOUR_FLIP)
    if not table.cards_left or table.cards_left == 1:
        return table.refuse(seat, Why.LAST_CARD)
    (other,) = set(table.playing) - {seat}
    table = table._replace(turn=other, cards_left=table.cards_left - 1)
    return settling.ignore(table, SEATS).tell(Cue.FLIPPED, seat)


def why_not(table: Table, what: Ask, seat: int) -> Why | None:
    """Why `rule` would refuse, or None if it would rule."""
    colour = COLOUR_OF.get(what)
    possible = colour is None or settling.question_of(table, colour) is what
    if not possible or table.phase not in (Phase.PLAY, Phase.FINALE):
        return Why.NO_USE
    if what is Ask.JOKER and table.now < table.joker_echo:
        return Why.SECOND_REPORT
    return questions.objection(table, what, seat, table.now)


def rule(
    table: Table, what: Ask, seat: int, foul: int, draw: Draw, caller: int | None = None
) -> Table:
    """A ruling from the host or a phone, made in one step as a pad makes it.

    `foul` is a position among the foul names. `caller` overrules the box on who called, and
    is NOBODY if there was no call.
    """
    judged = table
    if what is Ask.JOKER and table.phase is Phase.PLAY and caller not in (None, table.caller):
        if caller and caller not in table.players:
            return table.refuse(caller, Why.NOT_PLAYING)
        judged = calls.name_caller(table, caller) if caller else calls.forget_call(table)
    if why := why_not(judged, what, seat):
        return table.refuse(seat, why)
    question = Question(what, table.clock, foul % len(table.rules.foul_names))
    ruled = questions.rule_at_once(judged, question, seat, draw)
    if judged is not table:  # undo brings back the call as the box had heard it
        made = ruled.rulings[-1]._replace(before=table.standing())
        ruled = ruled._replace(rulings=(*table.rulings, made))
    if ruled.paused and ruled.phase is not table.phase:  # the new phase has a different menu
        ruled = ruled._replace(menu=0)
    return settling.settle_if_phase_changed(table, ruled)


def no_call(table: Table) -> Table:
    """Ends a stray call, open or remembered, and forgets its caller. It is not a ruling."""
    if (caller := table.caller) is None:
        return table.tell(Cue.NOT_NOW, detail=Why.NO_CALL)
    return calls.forget_call(table).tell(Cue.CALL_DROPPED, caller)


def undo_flip(table: Table) -> Table:
    """Takes back a flip that was counted by mistake."""
    seat = table.last_flipper
    if seat is None or table.cards_left is None:
        return table.tell(Cue.NOT_NOW, detail=Why.NO_FLIP)
    return table._replace(turn=seat, cards_left=table.cards_left + 1).tell(Cue.UNFLIPPED, seat)


def allow_pairing(table: Table, allowed: bool) -> Table:
    """Adds the menu's item for pairing a host's phone, or removes it and closes its page."""
    table = table._replace(can_pair=allowed)
    if table.menu is not None:
        table = table._replace(menu=table.menu % len(items_of(table)))
    if not allowed and table.page and table.page.item is Item.PAIR:
        return table._replace(page=None).tell(Cue.MENU_CLOSED)
    return table


def undo(table: Table) -> Table:
    """The host's undo. It leaves a pause open, but on its first item."""
    if table.rulings:
        table = table._replace(menu=0 if table.paused else None)
    return settling.settle_if_phase_changed(table, rulings.undo(table))


def start_round(table: Table) -> Table:
    """A start from a page. Green would answer whatever the lobby happened to be asking."""
    if table.phase is not Phase.LOBBY:
        return table.tell(Cue.NOT_NOW, detail=Why.NO_USE)
    if len(table.playing) < FEWEST_PLAYERS:
        return table.tell(Cue.NOT_NOW, detail=Why.TOO_FEW)
    return to_countdown(settling.settle(table._replace(menu=None), Centre.GREEN))


def end_round(table: Table) -> Table:
    """The host's way to the lobby, from wherever the table is."""
    if table.now < table.draw_until:  # a draw that is called off no longer holds up the buttons
        table = table._replace(settle_until=0)
    return to_lobby(table._replace(menu=None))


def after_power_cut(table: Table, now: int) -> Table:
    """The same round, paused, on a `now` that has nothing to do with the old one."""
    kept = table.standing()._asdict()
    kept |= {"rulings": table.rulings, "screen": table.screen, "can_pair": table.can_pair}
    return open_menu(Table(table.rules, now, table.clock, phase_since=now, **kept))
