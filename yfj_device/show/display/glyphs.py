"""Letters from the fonts, one at a time, and what to draw for those that the fonts lack."""

import unicodedata
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from yfj_device.show.display.pixel_font import small_letters
from yfj_device.show.display.sprites import Sprite, from_rows

TALL = ("font_fjallaone", "FjallaOne-Regular.ttf")  # Latin only
BOLD = ("font_roboto", "Roboto-Bold.ttf")
PLAIN = ("font_roboto", "Roboto-Regular.ttf")


class Font(NamedTuple):
    face: tuple[str, str]  # package and file
    size: int


SMALL = Font(PLAIN, 9)
ABOVE, BELOW = 10, 2  # the rows that small letters may take, either side of their baseline
UNKNOWN = "?"

_IN_NO_FONT = "\uffff"
_SILENT = ("Mn", "Me", "Mc", "So", "Sk", "Co", "Cn", "Cf")  # marks and emoji: no loss to a reader


class Glyph(NamedTuple):
    ink: Sprite
    above: int  # rows of it above the baseline


@lru_cache(maxsize=4)
def _opened(font: Font) -> ImageFont.FreeTypeFont:
    package, name = font.face
    path = Path(import_module(package).font_directory, name)
    return ImageFont.truetype(path, font.size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def glyph(font: Font, letter: str) -> Glyph:
    """Cropped to its ink: the fonts' own spacing is ragged when rounded to so few pixels."""
    if font == SMALL and letter in small_letters():
        return Glyph(*small_letters()[letter])
    # Pillow rounds some letters a row off their baseline when drawn alone, so draw an H beside.
    opened, text = _opened(font), f"H {letter}"
    image = Image.new("1", (3 * font.size, 2 * font.size))
    ImageDraw.Draw(image).text((1, font.size * 3 // 2), text, fill=1, font=opened, anchor="ls")
    past_h = 1 + round(opened.getlength("H", mode="1"))
    reference = image.crop((0, 0, past_h, image.height)).getbbox()
    image = image.crop((past_h, 0, image.width, image.height))
    inked = image.getbbox()
    if inked is None or reference is None:
        return Glyph(Sprite(0, 0, 0), 0)
    image = image.crop(inked)
    packed, stride = image.tobytes("raw", "1;R"), (image.width + 7) // 8
    rows = (int.from_bytes(packed[y : y + stride], "little") for y in range(0, len(packed), stride))
    return Glyph(from_rows(rows, image.width), reference[3] - inked[1])


@lru_cache(maxsize=1024)
def has(face: tuple[str, str], letter: str) -> bool:
    """Whether the face has the letter, in a form that fits a small line."""
    if letter.isascii() and letter.isprintable():
        return True
    font = Font(face, SMALL.size)
    found = glyph(font, letter)
    fits = found.above <= ABOVE and found.ink.height - found.above <= BELOW
    return fits and found.ink.bits != 0 and found != glyph(font, _IN_NO_FONT)


def _stand_in(letter: str) -> str:
    if has(PLAIN, letter) and not unicodedata.combining(letter):
        return letter
    if unicodedata.category(letter) in _SILENT:
        return ""
    parts = unicodedata.normalize("NFKD", letter)
    for keep in range(len(parts), 0, -1):  # shed accents until the font has it
        plainer = unicodedata.normalize("NFC", parts[:keep])
        if all(has(PLAIN, part) and not unicodedata.combining(part) for part in plainer):
            return plainer
    return UNKNOWN


@lru_cache(maxsize=128)
def legible(typed: str, otherwise: str) -> str:
    """Typed text in letters that the fonts have, or `otherwise` if too little would be left."""
    text = " ".join("".join(map(_stand_in, typed)).split())
    lost = text.count(UNKNOWN) - typed.count(UNKNOWN)
    return text if 2 * lost < len(text.replace(" ", "")) else otherwise
