"""Every running freeze with its seconds: a whole screen of them, or a strip under other news."""

from yfj_device.clock import SECOND
from yfj_device.show.display.lettering import line, width_of
from yfj_device.show.display.sheet import BODY, LEFT, RIGHT, Box, band
from yfj_device.show.display.sprites import WIDTH, Sprite, at, block, outline
from yfj_device.show.display.view import View
from yfj_device.show.timing import BEAT, on_now

STRIP = 10  # its height
_CHIP = 13  # the width of a seat's number on its plate
_IN_STRIP = 5
_EXACT = 2  # more freezes than this count down together, on the beat, to save frames


def _seconds(view: View, seat: int) -> int:
    table = view.table
    until = table.freezes[seat].until
    if table.paused:
        return -((table.clock - until) // SECOND)
    if len(table.freezes) <= _EXACT:
        return view.watch.steps_left(SECOND, on_now(table, until))
    return view.watch.steps_left(SECOND, on_now(table, until) // BEAT * BEAT)


def _left(view: View, seat: int) -> str:
    seconds = _seconds(view, seat)
    if seconds < 1000:
        return str(seconds)
    minutes = round(seconds / 60)
    return f"{minutes}m" if minutes < 100 else f"{min(99, round(minutes / 60))}h"


def strip(view: View) -> int:
    """Draws along the foot of the body, if any seat is frozen. Returns the rows left above."""
    seats = sorted(view.table.freezes)
    if not seats:
        return BODY
    cells = [(seat, _left(view, seat)) for seat in seats]
    fit = _IN_STRIP if all(len(left) < 3 for _, left in cells) else _IN_STRIP - 2
    first = view.turn(-(-len(cells) // fit), 3 * BEAT) * fit
    cells = cells[first : first + fit]
    pitch = min(WIDTH // len(cells), 42)
    x = (WIDTH - pitch * len(cells)) // 2
    for seat, left in cells:
        text = f"{left} s" if pitch > 40 and left.isdecimal() else left
        chip = line(str(seat)).ink.width + 4
        start = x + (pitch - chip - 1 - width_of(text)) // 2
        view.sheet.plate(str(seat), Box(start, BODY - 9, chip, 9))
        view.sheet.small(text, Box(start + chip + 1, BODY - 9, width_of(text), STRIP))
        x += pitch
    return BODY - STRIP


def board(view: View, top: int) -> None:
    """As large as their number allows. Up to three have room for names."""
    seats = sorted(view.table.freezes)
    if len(seats) == 1:
        _alone(view, seats[0], top)
        return
    columns = 1 if len(seats) <= 3 else 2 if len(seats) <= 6 else 3 if len(seats) <= 9 else 4
    rows = -(-len(seats) // columns)
    width, height = WIDTH // columns, (BODY - top) // rows
    for place, seat in enumerate(seats):
        cell = Box(place % columns * width, top + place // columns * height, width, height)
        (_named if columns == 1 else _numbered)(view, seat, cell)


def _alone(view: View, seat: int, top: int) -> None:
    sheet, height = view.sheet, BODY - top
    sheet.large(_left(view, seat), Box(80, top + 1, 48, height - 2))
    sheet.large(view.name(seat), Box(0, top, 78, height - 9))
    share = _seconds(view, seat) * SECOND / max(1, view.table.freezes[seat].length)
    sheet.put(_bar(74, share), band(BODY - 8, BODY - 1)._replace(width=78))


def _bar(width: int, share: float) -> Sprite:
    frame = outline(width, 7)
    filled = block(max(1, round((width - 4) * min(1, share))), 3)
    return frame._replace(bits=frame.bits | at(filled.bits, 2, 2))


def _named(view: View, seat: int, cell: Box) -> None:
    height = max(12, cell.height - 2)
    view.sheet.large(view.name(seat), Box(0, cell.y, 96, height), LEFT)
    view.sheet.large(_left(view, seat), Box(98, cell.y, 30, height), RIGHT)


def _numbered(view: View, seat: int, cell: Box) -> None:
    chip = _CHIP if cell.width < 40 else _CHIP + 2 if cell.width < 60 else _CHIP + 8
    height = cell.height - 1
    view.sheet.plate(str(seat), Box(cell.x, cell.y + max(0, height - 15) // 2, chip, min(15, height)))
    seconds = Box(cell.x + chip + 2, cell.y, cell.width - chip - 2, height)
    view.sheet.large(_left(view, seat), seconds, LEFT)
