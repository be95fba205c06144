"""A colour asks "who?", and a seat answers."""

from yfj_device.game.events import Cue, Why
from yfj_device.game.phases import Draw, settle
from yfj_device.game.rulings import rule
from yfj_device.game.table import COLOUR_OF, Ask, Button, Question, Table


def ask(table: Table, what: Ask, foul: int = 0) -> Table:
    until = table.clock + table.rules.ask_timeout
    if what is Ask.JOKER and table.call and table.call.until < until:
        table = table._replace(call=table.call._replace(until=until))
    return table._replace(question=Question(what, until, foul)).tell(Cue.ASKED, detail=what)


def objection(table: Table, what: Ask, seat: int) -> Why | None:
    """Why a seat cannot be the answer, or None if it qualifies."""
    if what is Ask.RETURN:
        return None if seat in table.out else Why.NOT_OUT
    if seat not in table.playing:
        return Why.NOT_PLAYING
    if what is Ask.SET and seat in table.freezes:
        return Why.FROZEN
    is_caller = table.call is not None and table.call.caller == seat
    if what is Ask.JOKER and not is_caller and table.shields.get(seat, 0) > table.clock:
        return Why.SHIELDED
    return None


def hear(table: Table, question: Question, button: Button, draw: Draw) -> Table:
    """A seat or a colour, pressed while a question is open."""
    colour = COLOUR_OF.get(question.ask)
    if button is colour:
        names = len(table.rules.foul_names) if question.ask is Ask.FOUL else 1
        return ask(table, question.ask, (question.foul + 1) % names)
    table = table._replace(question=None)
    if not isinstance(button, int):
        return settle(table).tell(Cue.CANCELLED)
    if why := objection(table, question.ask, button):
        return settle(table).refuse(button, why)
    return rule(settle(table, colour), question, button, draw)
