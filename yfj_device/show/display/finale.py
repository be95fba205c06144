"""The end of a round: the draw, the flips and the loser."""

from yfj_device.clock import MS, SECOND
from yfj_device.game.events import Cue
from yfj_device.game.rules import FINALE_CARDS
from yfj_device.game.table import Centre
from yfj_device.show.display import art
from yfj_device.show.display.art import GREEN, MENU, RED, SEAT
from yfj_device.show.display.captions import head, trouble
from yfj_device.show.display.lettering import fitted
from yfj_device.show.display.play import announce
from yfj_device.show.display.sheet import BODY, LEFT, LINE, RIGHT, Box, band
from yfj_device.show.display.sprites import Sprite, cut, stacked, window
from yfj_device.show.display.view import View
from yfj_device.show.timing import BEAT, drawing, spun

_SLOT = Sprite(0, 112, 28)  # one name's place on the reel
_NAMES_A_SECOND = 1.5  # on average
_TO_DRINK = 9 * SECOND  # before trouble may take turns with the forfeit


def finale(view: View) -> None:
    table = view.table
    if drawing(table, view.watch):
        _roulette(view)
        return
    cards = table.cards_left or 1
    news = view.news(Cue.UNDONE, Cue.RULED, Cue.FLIPPED)
    if news and news.cue is Cue.UNDONE:
        announce(view, news)
    else:
        _flip(view, cards)
    if cards > 1:
        view.sheet.hints(f"{SEAT} no joker", f"{RED} the joker!")
    else:
        view.sheet.hints(f"{RED} then the loser's seat")


def _roulette(view: View) -> None:
    """A reel of the two names. It stops half-way between them, whoever has been drawn."""
    table, sheet = view.table, view.sheet
    if table.out and view.watch.before((table.phase_since + table.draw_until) // 2):
        sheet.line("{} is out. Finale!", 0, view.name(table.out[-1]))
    else:
        sheet.line("Who flips first?", 0)
    names = (fitted(view.name(seat), _SLOT.width, _SLOT.height - 4) for seat in table.playing)
    reel = stacked([cut(_SLOT, name.ink) for name in names] * 2, 0)
    whole = int((table.draw_until - table.phase_since) / SECOND * _NAMES_A_SECOND) + 0.5
    gone = round(spun(table, view.watch) * whole * _SLOT.height)
    top = (-gone - (38 - _SLOT.height) // 2) % (2 * _SLOT.height)
    sheet.put(window(reel, top, 38), band(LINE + 1, BODY - 1))
    for pointer, side in zip(art.POINTERS, (LEFT, RIGHT), strict=True):
        sheet.put(pointer, band(LINE + 1, BODY - 1), side)
    sheet.hints(f"Spread the {FINALE_CARDS} cards out")


def _flip(view: View, cards: int) -> None:
    sheet = view.sheet
    head(view, "You flip first" if cards == FINALE_CARDS else "Your flip")
    sheet.large(view.name(view.table.turn), band(LINE + 1, 36))
    for card in range(FINALE_CARDS):
        sheet.put(art.CARD if card < cards else art.CARD_GONE, Box(10 * card, 39, 9, 12))
    sheet.large(f"1 in {cards}" if cards > 1 else "100%", Box(84, 37, 44, 14), RIGHT)


def result(view: View) -> None:
    table, sheet = view.table, view.sheet
    if news := view.news(Cue.RULED, lasts=1500 * MS):
        announce(view, news)
        return
    step = view.watch.steps(BEAT, table.phase_since) % (art.GULPS + 4)
    sheet.put(art.cup(max(0, step - 3)), Box(0, 0, 22, 26))
    sheet.large(view.name(table.loser), Box(24, 0, 104, 26))
    if not view.watch.before(table.phase_since + _TO_DRINK) and (notice := trouble(view)):
        sheet.line(notice.text, 34)
    else:
        sheet.large(view.forfeit, band(28, BODY))


def result_hints(view: View) -> None:
    view.sheet.hints(f"{GREEN} next round" if view.heard(Centre.GREEN) else "", f"{MENU} menu")
