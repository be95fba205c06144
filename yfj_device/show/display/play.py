"""In play: the calm, a call, "who?" and the rulings."""

from yfj_device.clock import MS
from yfj_device.game.events import Cue, Event
from yfj_device.game.rules import UNNAMED
from yfj_device.game.table import COLOUR_OF, Ask, Call, Centre, Phase, Question, Verdict
from yfj_device.show.display import art, freezes
from yfj_device.show.display.art import GREEN, MENU, RED, SEAT, YELLOW
from yfj_device.show.display.captions import Caption, caption, head, latest
from yfj_device.show.display.lobby import go
from yfj_device.show.display.sheet import BODY, LINE, Box, band
from yfj_device.show.display.view import View, duration, foul_name, margin

_BANNER = 16
_SYMBOLS = {Centre.RED: RED, Centre.YELLOW: YELLOW, Centre.GREEN: GREEN}
_TITLES = {
    Verdict.CAUGHT: "CAUGHT WITH IT!",
    Verdict.WRONG_CALL: "WRONG CALL!",
    Verdict.FOUL: "FOUL!",
    Verdict.SET: "FOUR OF A KIND!",
    Verdict.BACK_IN: "BACK IN",
    Verdict.MARKED: "MARKED THE JOKER!",
    Verdict.FLIPPED: "FLIPPED THE JOKER!",
}
RULINGS = {
    Verdict.CAUGHT: "{} caught",
    Verdict.WRONG_CALL: "{}'s wrong call",
    Verdict.FOUL: "{}'s foul",
    Verdict.SET: "{}'s set",
    Verdict.BACK_IN: "{} back in",
    Verdict.MARKED: "{} marked it",
    Verdict.FLIPPED: "{} flipped it",
}


def poster(view: View, title: str, name: str, detail: Caption | None) -> None:
    """A banner, someone's name, perhaps a line about it, and the freezes."""
    bottom = freezes.strip(view)
    view.sheet.plate(title, band(0, _BANNER))
    if detail := latest(view) or detail:
        bottom -= LINE
        view.sheet.line(detail.text, bottom, detail.name)
    view.sheet.large(name, band(_BANNER + 1, bottom))


def play(view: View) -> None:
    call = view.table.call
    news = view.news(Cue.RULED, Cue.UNDONE, Cue.CALL)
    if news and news.cue is not Cue.CALL:
        announce(view, news)
    elif call:
        _call(view, call)
    elif view.table.freezes:
        _frozen(view)
    elif not go(view):
        _calm(view)
    if call:
        left = view.share_left(call.until, view.table.rules.call_timeout)
        view.sheet.hints(f"{RED} then who lost the call", left=left)
    else:
        lost = f"{RED} lost call" if view.table.rules.special else ""
        pause = "" if lost else f"{MENU} pause"
        view.sheet.hints(lost, f"{YELLOW} foul", f"{GREEN} set", pause)


def _calm(view: View) -> None:
    head(view, f"{len(view.table.playing)} still in")
    view.sheet.large("SWAP!", band(LINE + 1, 40))
    special = view.table.rules.special
    view.sheet.line(f"{SEAT} Slam your seat to call" if special else "Get four of a kind", 40)


def _frozen(view: View) -> None:
    heading = caption(view)
    if heading is None and len(view.table.freezes) <= 2:
        heading = Caption("FROZEN")
    if heading:
        view.sheet.line(heading.text, 0, heading.name)
    freezes.board(view, LINE if heading else 0)


def _call(view: View, call: Call) -> None:
    detail = None
    if call.beaten:
        since = view.table.now - (view.table.clock - call.opened)
        seat, behind = call.beaten[view.turn(len(call.beaten), 2000 * MS, since)]
        race = f"beat {{}} by {margin(behind)}" if behind >= MS else "Photo finish with {}"
        detail = Caption(race, view.name(seat))
    poster(view, view.shout, view.name(call.caller), detail)


def announce(view: View, event: Event) -> None:
    """A ruling, or the undoing of one."""
    verdict, name = Verdict(event.detail), view.name(event.seat)
    if event.cue is Cue.UNDONE:
        poster(view, "UNDONE", name, Caption(f"Taken back: {verdict}"))
    else:
        poster(view, _TITLES[verdict], name, _outcome(view, verdict))


def _outcome(view: View, verdict: Verdict) -> Caption | None:
    rules, rulings = view.table.rules, view.table.rulings
    if verdict is Verdict.FOUL:
        foul = rulings[-1].foul if rulings else None
        frozen = rules.foul_freeze if rules.special else 0
        if foul and foul != UNNAMED:
            return Caption(f"{{}}: {duration(frozen)}" if frozen else "{}", foul_name(foul))
        return _penalty(view, frozen)
    if verdict in (Verdict.CAUGHT, Verdict.WRONG_CALL):
        return _penalty(view, rules.call_freeze)
    return Caption("is out, and safe") if verdict is Verdict.SET else None


def _penalty(view: View, frozen: int) -> Caption | None:
    if not frozen:
        return None
    ruling = view.table.rulings[-1] if view.table.rulings else None
    more = " more" if ruling and ruling.seat in ruling.before.freezes else ""
    return Caption(f"frozen {duration(frozen)}{more}")


def question(view: View, asked: Question) -> None:
    sheet, colour = view.sheet, COLOUR_OF.get(asked.ask)
    meaning, detail = _meaning(view, asked)
    bottom = freezes.strip(view)
    sheet.put(art.button(_SYMBOLS[colour] if colour else MENU), Box(0, 0, 30, 30))
    if bottom == BODY:
        sheet.large("WHO?", Box(32, 1, 96, 22))
        sheet.large(meaning, Box(32, 25, 96, 15))
        sheet.line(detail.text, 40, detail.name)
    else:
        sheet.large("WHO?", Box(32, 0, 96, 15))
        sheet.large(meaning, Box(32, 16, 96, 14))
        sheet.line(detail.text, 30, detail.name)
    other = f"{YELLOW} which foul" if asked.ask is Ask.FOUL else f"{YELLOW} cancel"
    left = view.share_left(asked.until, view.table.rules.ask_timeout)
    sheet.hints(f"{SEAT} their seat", other, left=left)


def _meaning(view: View, asked: Question) -> tuple[str, Caption]:
    rules = view.table.rules
    match asked.ask:
        case Ask.JOKER if view.table.phase is Phase.FINALE:
            return "GOT THE JOKER", Caption("They lose the round")
        case Ask.JOKER:
            return "LOST THE CALL", Caption("Right: holder. Wrong: caller")
        case Ask.FOUL if asked.foul:
            return "FOULED", Caption("{}", foul_name(rules.foul_names[asked.foul]))
        case Ask.FOUL if rules.special and rules.foul_freeze:
            return "FOULED", Caption(f"Frozen for {duration(rules.foul_freeze)}")
        case Ask.FOUL:
            return "FOULED", Caption("It goes on their record")
        case Ask.SET:
            return "SHOWED A SET", Caption("They are out, and safe")
        case Ask.MARKED:
            return "MARKED IT", Caption("They lose the round")
        case Ask.RETURN:
            return "IS BACK IN", Caption("Someone who went out")
        case Ask.LEAVE:
            return "IS LEAVING", Caption("They can join again")
