"""The menu, which is also the pause, and the pages that its items open."""

from yfj_device.clock import SECOND
from yfj_device.game.events import Cue, Why
from yfj_device.game.phases import settle, to_lobby
from yfj_device.game.questions import ask
from yfj_device.game.rulings import undo
from yfj_device.game.table import Ask, Button, Centre, Item, Page, Phase, Table

PAGE_TIMEOUT = 60 * SECOND
TO_CONFIRM = (Item.NEW_EVENING, Item.SHUT_DOWN)

_IN_ROUND = (Item.RESUME, Item.UNDO, Item.MARKED, Item.BACK_IN, Item.END_ROUND)
_BETWEEN = (Item.SCORES, Item.AWARDS, Item.HOW_TO_PLAY, Item.EDITION, Item.VOLUME, Item.SELF_TEST)
ITEMS = {
    Phase.LOBBY: (Item.RESUME, *_BETWEEN, Item.NEW_EVENING, Item.SHUT_DOWN),
    Phase.PLAY: _IN_ROUND,
    Phase.FINALE: _IN_ROUND,
    Phase.RESULT: (Item.RESUME, Item.UNDO, *_BETWEEN, Item.SHUT_DOWN),
}


def open_menu(table: Table) -> Table:
    return table._replace(menu=0, question=None).tell(Cue.MENU_OPENED)


def hear_menu(table: Table, position: int, button: Button) -> Table:
    items = ITEMS[table.phase]
    if isinstance(button, int):
        return table.refuse(button, Why.PAUSED)
    if button is Centre.YELLOW:
        return table._replace(menu=(position + 1) % len(items)).tell(Cue.MENU_STEPPED)
    table = settle(table, button)._replace(menu=None).tell(Cue.MENU_CLOSED)
    return _choose(table, items[position]) if button is Centre.GREEN else table


def _choose(table: Table, item: Item) -> Table:
    match item:
        case Item.RESUME:
            return table
        case Item.UNDO:
            return undo(table)
        case Item.MARKED:
            return ask(table, Ask.MARKED)
        case Item.BACK_IN:
            return ask(table, Ask.RETURN)
        case Item.END_ROUND:
            return to_lobby(table)
        case Item.EDITION | Item.VOLUME:
            return table.tell(Cue.CHOSE, detail=item)
        case _:
            return table._replace(page=Page(item, table.now, table.clock + PAGE_TIMEOUT))


def hear_page(table: Table, page: Page, button: Button) -> Table:
    """Yellow or green turns a page, green confirms one that asks, and anything else closes it."""
    page = page._replace(until=table.clock + PAGE_TIMEOUT)
    if page.item is Item.SELF_TEST and button is not Centre.MENU:
        seat = button if isinstance(button, int) else None
        table = table._replace(page=page._replace(tested=page.tested | {button}))
        return table.tell(Cue.TESTED, seat, str(button))
    if page.item in TO_CONFIRM:
        if button is Centre.GREEN:
            return settle(table, button)._replace(page=None).tell(Cue.CHOSE, detail=page.item)
    elif button in (Centre.YELLOW, Centre.GREEN):
        turned = page._replace(since=table.now, turned=page.turned + 1)
        return table._replace(page=turned).tell(Cue.MENU_STEPPED)
    return table._replace(page=None).tell(Cue.MENU_CLOSED)
