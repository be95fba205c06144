"""One-bit pictures held as integers, so that placing one is a shift and drawing it an OR."""

from collections.abc import Iterable
from typing import NamedTuple

WIDTH, HEIGHT = 128, 64


class Sprite(NamedTuple):
    """Pixel (x, y) is bit `y * WIDTH + x`, so none may be wider than the screen."""

    bits: int
    width: int
    height: int


def at(bits: int, x: int, y: int) -> int:
    return bits << (y * WIDTH + x)


def from_rows(rows: Iterable[int], width: int) -> Sprite:
    rows = list(rows)
    return Sprite(sum(at(row, 0, y) for y, row in enumerate(rows)), width, len(rows))


def rows_of(sprite: Sprite) -> list[int]:
    return [sprite.bits >> (y * WIDTH) & ((1 << WIDTH) - 1) for y in range(sprite.height)]


def drawn(art: str) -> Sprite:
    """From rows of "#" and ".", separated by white space."""
    rows = art.split()
    pixels = "".join([row.ljust(WIDTH, ".") for row in rows])
    return Sprite(int(pixels[::-1].replace("#", "1").replace(".", "0"), 2), len(rows[0]), len(rows))


def block(width: int, height: int) -> Sprite:
    return from_rows([(1 << width) - 1] * height, width)


def rounded(width: int, height: int) -> Sprite:
    end = (1 << (width - 1)) - 2
    return from_rows([end, *[(1 << width) - 1] * (height - 2), end], width)


def outline(width: int, height: int) -> Sprite:
    return cut(rounded(width, height), block(width - 2, height - 2))


def cut(plate: Sprite, hole: Sprite) -> Sprite:
    """The plate with the other picture inverted in its middle."""
    x, y = (plate.width - hole.width + 1) // 2, (plate.height - hole.height) // 2
    return plate._replace(bits=plate.bits ^ at(hole.bits, x, y))


def beside(sprites: Iterable[Sprite], gap: int) -> Sprite:
    """In a row, with their middles level."""
    sprites = list(sprites)
    height = max(sprite.height for sprite in sprites)
    bits = x = 0
    for sprite in sprites:
        bits |= at(sprite.bits, x, (height - sprite.height) // 2)
        x += sprite.width + gap
    return Sprite(bits, x - gap, height)


def stacked(sprites: Iterable[Sprite], gap: int) -> Sprite:
    """One below another, centred."""
    sprites = list(sprites)
    width = max(sprite.width for sprite in sprites)
    bits = y = 0
    for sprite in sprites:
        bits |= at(sprite.bits, (width - sprite.width) // 2, y)
        y += sprite.height + gap
    return Sprite(bits, width, y - gap)


def window(sprite: Sprite, top: int, height: int) -> Sprite:
    """Some of its rows."""
    return Sprite(
        sprite.bits >> (top * WIDTH) & ((1 << (height * WIDTH)) - 1), sprite.width, height
    )
