"""What each press means, and what the host can do without one."""

from yfj_device.clock import SECOND
from yfj_device.game import questions, rulings
from yfj_device.game.events import Cue, Why
from yfj_device.game.menu import hear_menu, hear_page, open_menu
from yfj_device.game.phases import Draw, settle, to_countdown, to_lobby
from yfj_device.game.rules import FEWEST_PLAYERS
from yfj_device.game.table import Ask, Button, Call, Centre, Item, Phase, Table

RACE = SECOND  # seats that slam this soon after the caller lost the race


def press(table: Table, button: Button, draw: Draw) -> Table:
    """A press at the table's `now`; advance the table to its date first."""
    if table.now < table.settle_until:
        return table.refuse(button, Why.SETTLING)
    if table.menu is not None:
        return hear_menu(table, table.menu, button)
    testing = table.page is not None and table.page.item is Item.SELF_TEST
    if not isinstance(button, int) and table.now < table.echoes.get(button, 0) and not testing:
        return table.refuse(button, Why.ECHO)
    if table.page:
        return hear_page(table, table.page, button)
    if button is Centre.MENU and table.phase is not Phase.COUNTDOWN:
        return open_menu(settle(table))
    if table.question:
        return questions.hear(table, table.question, button, draw)
    return _seat(table, button) if isinstance(button, int) else _colour(table, button)


def _colour(table: Table, colour: Centre) -> Table:
    match table.phase, colour:
        case Phase.LOBBY, Centre.RED:
            return questions.ask(table, Ask.LEAVE)
        case Phase.LOBBY, Centre.GREEN:
            if len(table.playing) < FEWEST_PLAYERS:
                return table.refuse(colour, Why.TOO_FEW)
            return to_countdown(settle(table, colour))
        case (Phase.COUNTDOWN, Centre.RED) | (Phase.RESULT, Centre.GREEN):
            return to_lobby(settle(table, colour))
        case Phase.PLAY, Centre.RED if table.rules.special:
            return questions.ask(table, Ask.JOKER)
        case Phase.PLAY, Centre.YELLOW:
            return questions.ask(table, Ask.FOUL)
        case Phase.PLAY, Centre.GREEN:
            return questions.ask(table, Ask.SET)
        case Phase.FINALE, Centre.RED:
            return questions.ask(table, Ask.JOKER)
    return table.refuse(colour, Why.NO_USE)


def _seat(table: Table, seat: int) -> Table:
    if table.phase is Phase.LOBBY:
        return table._replace(playing=tuple(sorted({*table.playing, seat}))).tell(Cue.JOINED, seat)
    if seat not in table.playing:
        return table.refuse(seat, Why.NOT_PLAYING)
    if table.phase is Phase.PLAY and table.rules.special:
        return _slam(table, seat)
    if table.phase is Phase.FINALE:
        return _flip(table, seat)
    return table.refuse(seat, Why.NO_USE)


def _slam(table: Table, seat: int) -> Table:
    if seat in table.freezes:
        return table.refuse(seat, Why.FROZEN)
    call = table.call
    if call is None:
        call = Call(seat, table.clock, table.clock + table.rules.call_timeout)
        return table._replace(call=call).tell(Cue.CALL, seat)
    behind = table.clock - call.opened
    if behind >= RACE or seat == call.caller or seat in dict(call.beaten):
        return table.refuse(seat, Why.CALL_OPEN)
    closest = min(behind, table.closest.get(call.caller, behind))
    return table._replace(
        call=call._replace(beaten=(*call.beaten, (seat, behind))),
        closest={**table.closest, call.caller: closest},
    ).tell(Cue.BEATEN, seat)


def _flip(table: Table, seat: int) -> Table:
    if seat != table.turn:
        return table.refuse(seat, Why.NOT_YOUR_FLIP)
    if not table.cards_left or table.cards_left == 1:
        return table.refuse(seat, Why.LAST_CARD)
    (other,) = set(table.playing) - {seat}
    table = table._replace(turn=other, cards_left=table.cards_left - 1)
    return settle(table).tell(Cue.FLIPPED, seat)


def undo(table: Table) -> Table:
    """The console's undo. It leaves a pause open, but on its first item."""
    if table.rulings:
        table = _interrupt(table)._replace(menu=0 if table.paused else None)
    return rulings.undo(table)


def end_round(table: Table) -> Table:
    """The console's way to the lobby, from wherever the table is."""
    return to_lobby(_interrupt(table)._replace(menu=None))


def _interrupt(table: Table) -> Table:
    """A draw that has been called off no longer holds up the buttons."""
    return table._replace(settle_until=0) if table.now < table.draw_until else table


def after_power_cut(table: Table, now: int) -> Table:
    """The same round, paused, on a `now` that has nothing to do with the old one."""
    table = table._replace(
        now=now, phase_since=now, draw_until=0, settle_until=0, echoes={}, page=None
    )
    return open_menu(table)
