"""A screen being drawn. It lists what is on it, so that a test can see clipping and overlap."""

from functools import lru_cache
from typing import NamedTuple

from yfj_device.show.display.glyphs import ABOVE, BELOW
from yfj_device.show.display.lettering import fitted, line, shortened, width_of
from yfj_device.show.display.sprites import HEIGHT, WIDTH, Sprite, at, block, cut, rounded

LINE = ABOVE + BELOW  # the height of a line of small text
BODY = 52  # rows above the rule and the hints
LEFT, MIDDLE, RIGHT = 0, 1, 2


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def band(top: int, bottom: int) -> Box:
    return Box(0, top, WIDTH, bottom - top)


class Mark(NamedTuple):
    ink: Sprite
    x: int
    y: int
    text: str = ""  # empty for a picture
    shortened: bool = False


class Sheet:
    def __init__(self) -> None:
        self.marks: list[Mark] = []

    def bits(self) -> int:
        bits = 0
        for mark in self.marks:
            bits |= at(mark.ink.bits, max(0, mark.x), max(0, mark.y))
        return bits & ((1 << WIDTH * HEIGHT) - 1)

    def put(
        self, ink: Sprite, box: Box, align: int = MIDDLE, text: str = "", shortened: bool = False
    ) -> None:
        x = box.x + (box.width - ink.width) * align // 2
        self.marks.append(Mark(ink, x, box.y + (box.height - ink.height) // 2, text, shortened))

    def large(self, text: str, box: Box, align: int = MIDDLE) -> None:
        setting = fitted(text, box.width, box.height)
        self.put(setting.ink, box, align, text, setting.shortened)

    def small(self, text: str, box: Box, align: int = MIDDLE, name: str = "") -> None:
        """One line. A name goes where the text has {}, and gives way if space is short."""
        short = shortened(name, box.width - width_of(text.replace("{}", "")) - 1) if name else name
        whole = text.replace("{}", short) if name else text
        fitting = shortened(whole, box.width)
        ink, above = line(fitting)
        top = box.y + box.height - BELOW - above
        is_cut = short != name or fitting != whole
        self.put(ink, Box(box.x, top, box.width, ink.height), align, fitting, is_cut)

    def line(self, text: str, top: int, name: str = "") -> None:
        self.small(text, band(top, top + LINE), name=name)

    def plate(self, text: str, box: Box) -> None:
        """Dark letters on a lit plate."""
        setting = fitted(text, box.width - 2, box.height - 2)
        self.put(_plate(setting.ink, box.width, box.height), box, MIDDLE, text, setting.shortened)

    def hints(self, *hints: str, left: float = 0) -> None:
        """What to press next, under a rule that is solid for the share of the time `left`."""
        self.put(_rule(round(WIDTH * left)), band(BODY + 1, BODY + 2), LEFT)
        hints = tuple(filter(None, hints))
        spare = WIDTH - sum(line(hint).ink.width for hint in hints)
        gap = max(4, min(12, spare // max(1, len(hints) - 1)))
        x = (spare - gap * (len(hints) - 1)) // 2
        for hint in hints:
            width = line(hint).ink.width
            self.small(hint, Box(x, HEIGHT - LINE, min(width, WIDTH), LINE))
            x += width + gap


@lru_cache(maxsize=48)
def _plate(ink: Sprite, width: int, height: int) -> Sprite:
    return cut(rounded(width, height), ink)


def _rule(solid: int) -> Sprite:
    dots = int("0001" * (WIDTH // 4), 2)
    return Sprite(dots | block(solid, 1).bits, WIDTH, 1)
