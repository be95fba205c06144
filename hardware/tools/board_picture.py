"""The boards from above, with every leg, link and lead in its hole."""

import math
from collections import defaultdict
from collections.abc import Iterator

from hardware.tools.circuit import PI, Circuit, Pin
from hardware.tools.svg import INK, line, page, shape, text
from hardware.tools.wiring import Wiring, row_and_column

Point = tuple[float, float]
PITCH = 34
ROWS = {"T+": 0, "T-": 1, "B+": 16, "B-": 17} | dict(
    zip("jihgfedcba", (3, 4, 5, 6, 7, 10, 11, 12, 13, 14), strict=True)
)
LEFT, TOP, HEIGHT = 50, 250, 1060
WIRE = {
    "red": "#d92d20", "black": "#1b1f27", "blue": "#1570ef", "yellow": "#e0a800",
    "green": "#12a150", "orange": "#f47b20", "violet": "#8e44d6", "grey": "#78808e",
}  # fmt: skip
BODY = {"resistor": "#ecd9ae", "capacitor": "#9fd0f5", "fuse": "#f7d154", "led": "#ff9c94"}
GREY = "#8b93a1"


def draw(circuit: Circuit, wiring: Wiring) -> str:
    shapes = []
    for place, ref in enumerate(wiring.boards):
        shapes += [f'<g transform="translate(0 {place * HEIGHT})">']
        shapes += [*_board(wiring, ref), *_wires(circuit, wiring, ref)]
        shapes += [*_parts(circuit, wiring, ref), "</g>"]
    top = HEIGHT * len(wiring.boards)
    shapes += [f'<g transform="translate(0 {top})">', *_header(wiring), "</g>"]
    columns = max(board.columns for board in wiring.boards.values())
    return page(shapes, 2 * LEFT + (columns + 1) * PITCH, top + 480)


def _header(wiring: Wiring) -> Iterator[str]:
    yield text(f"{PI}: the Pi's header, from above", 20, 36, 26, font_weight="bold")
    yield shape("rect", x=60, y=150, width=1010, height=300, rx=30, fill="#d9f2e1", stroke=GREY)
    yield _block(86, 340, 96, 90, rx=6, fill="#2b303b")
    yield _middle("SD card", 86, 340, 16, fill="white")
    for x, port in ((260, "HDMI"), (700, "USB"), (900, "PWR IN")):
        yield _block(x, 440, 110, 44, rx=6, fill="#c9ced6", stroke=GREY)
        yield _middle(port, x, 440, 16)
    plugged = {wire.start.name: wire for wire in wiring.wires if wire.start.ref == PI}
    for pin in range(1, 41):
        x, y = 166 + 42 * ((pin - 1) // 2), 222 if pin % 2 else 180
        wire = plugged.get(str(pin))
        yield _block(x, y, 36, 36, rx=4, fill=WIRE[wire.colour] if wire else "white", stroke=GREY)
        yield _middle(str(pin), x, y, 17, fill="white" if wire else GREY)
        if wire:
            yield _upright(
                f"{wire.end.ref} {wire.end.name}", x, 250 if pin % 2 else 142, pin % 2 == 0
            )


def _upright(words: str, x: float, y: float, above: bool) -> str:
    spin = f"rotate(-90 {x + 5} {y})"
    return text(words, x + 5, y, 14, text_anchor="start" if above else "end", transform=spin)


def _at(hole: str) -> Point:
    row, column = row_and_column(hole)
    return LEFT + column * PITCH, TOP + ROWS[row] * PITCH


def _middle(words: str, x: float, y: float, size: int, turn: float = 0, fill: str = INK) -> str:
    spin = f"rotate({turn:.0f} {x:.0f} {y:.0f})"
    return text(words, x, y + size * 0.35, size, text_anchor="middle", transform=spin, fill=fill)


def _block(x: float, y: float, width: float, height: float, **style: float | str) -> str:
    return shape("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, **style)


def _board(wiring: Wiring, ref: str) -> Iterator[str]:
    board = wiring.boards[ref]
    width = (board.columns + 1) * PITCH
    yield text(f"{ref}: {board.job}, from above", 20, 36, 26, font_weight="bold")
    middle = LEFT + width / 2, TOP + 8.5 * PITCH
    yield _block(*middle, width + 60, 19 * PITCH, rx=14, fill="#f6f6f2", stroke=GREY)
    for row in ROWS:
        y = _at(f"{row}1")[1]
        if len(row) == 2:
            tint = "#f8d7d4" if "+" in row else "#d5e3f7"
            yield line([_at(f"{row}1"), _at(f"{row}{board.columns}")], tint, 16)
        yield from (_middle(row, x, y, 16) for x in (LEFT - 6, LEFT + width + 6))
    for c in range(1, board.columns + 1):
        yield from (line([_at(f"{a}{c}"), _at(f"{b}{c}")], "#e7e7e0", 16) for a, b in ("ae", "fj"))
        for row in ROWS:
            x, y = _at(f"{row}{c}")
            yield shape("circle", cx=x, cy=y, r=4, fill=GREY)
        for y in (TOP - 1.35 * PITCH, TOP + 18.4 * PITCH):
            yield _middle(str(c), _at(f"a{c}")[0] - 2, y, 14)


def _wires(circuit: Circuit, wiring: Wiring, ref: str) -> Iterator[str]:
    for wire in wiring.wires:
        ends = [end for end in (wire.start, wire.end) if end.ref == ref]
        if not ends:
            continue
        colour, (x, y) = WIRE[wire.colour], _at(ends[0].name)
        if len(ends) == 2:
            yield line([(x, y), _at(ends[1].name)], colour, 6)
        else:
            other = wire.end if wire.start.ref == ref else wire.start
            up = y < TOP + 8.5 * PITCH
            edge, lane = TOP + (-2 if up else 19) * PITCH, x + PITCH / 2
            way = -1 if up else 1
            bend = [(lane, y + way * 14), (lane, edge - way * 2), (x, edge + way * 8)]
            yield line([(x, y), *bend], colour, 3)
            yield _upright(_destination(circuit, other), x, edge + way * 14, up)
        for end in ends:
            x, y = _at(end.name)
            yield shape("circle", cx=x, cy=y, r=7, fill=colour)


def _destination(circuit: Circuit, end: Pin) -> str:
    part = circuit.parts[end.ref]
    if end.ref == PI:
        return f"Pi pin {end.name}, {part.nets[end.name]}"
    return f"{end}, {part.job.removesuffix(' socket')}"


def _parts(circuit: Circuit, wiring: Wiring, board: str) -> Iterator[str]:
    legs: dict[str, dict[str, Point]] = defaultdict(dict)
    for leg, hole in wiring.legs.items():
        if hole.ref == board:
            legs[leg.ref][leg.name] = _at(hole.name)
    for ref, points in legs.items():
        part = circuit.parts[ref]
        kind, name = part.kind, f"{ref} {part.kind.value}"
        xs, ys = zip(*points.values(), strict=True)
        x, y = sum(xs) / len(xs), sum(ys) / len(ys)
        across, down = max(xs) - min(xs), max(ys) - min(ys)
        if kind.family == "chip":
            yield _block(x, y, across + 26, down - 22, rx=4, fill="#2b303b")
            yield shape("circle", cx=min(xs) - 13, cy=y, r=10, fill="#f6f6f2")
            yield _middle(name, x, y, 17, fill="white")
            for pin, (px, py) in points.items():
                yield _middle(pin, px, py + math.copysign(22, y - py), 11, fill="white")
        elif kind.family == "switch":
            yield _block(x, y, across + 14, down - 18, rx=5, fill="#2b303b")
            yield from (_leg(px, py) for px in xs for py in ys)
            yield _middle(ref, x, y - 10, 14, fill="white")
            yield _middle(part.job, x, y + 10, 14, fill="white")
        elif kind.family in ("electrolytic", "piezo"):
            radius = 52 if kind.family == "piezo" else 58
            yield shape("circle", cx=x, cy=y, r=radius, fill="#2b303b", fill_opacity=0.85)
            yield _middle(ref, x, y - 38, 14, fill="white")
            yield _middle(kind.value, x, y + 28, 12, fill="white")
            if kind.family == "electrolytic":
                for pin, (px, py) in points.items():
                    yield _middle(pin, px + math.copysign(16, x - px), py, 22, fill="white")
        elif kind.family == "transistor":
            outline = f"M{x - 48},{y + 24} v-14 a48,26 0 0 1 96,0 v14 z"
            yield shape("path", d=outline, fill="#2b303b")
            yield _middle(ref, x - 66, y + 12, 14)
            for pin, (px, py) in points.items():
                yield _middle(pin, px, py + 15, 12, fill="white")
        else:
            yield from _two_legs(ref, name, BODY[kind.family], points)
        yield from (_leg(*point) for point in points.values())


def _leg(x: float, y: float) -> str:
    return shape("circle", cx=x, cy=y, r=5, fill="#c9ced6", stroke=INK)


def _two_legs(ref: str, name: str, colour: str, points: dict[str, Point]) -> Iterator[str]:
    (x1, y1), (x2, y2) = points.values()
    x, y, turn = (x1 + x2) / 2, (y1 + y2) / 2, -90 if x1 == x2 else 0
    yield line([(x1, y1), (x2, y2)], "#5b6370", 3)
    if math.dist((x1, y1), (x2, y2)) <= PITCH:
        yield shape("ellipse", cx=x, cy=y, rx=26, ry=15, fill=colour, stroke=INK)
        yield _middle(f"A {ref} K" if "K" in points else name, x, y - 23, 13)
    else:
        size = (24, 84) if turn else (84, 24)
        yield _block(x, y, *size, rx=9, fill=colour, stroke=INK)
        yield _middle(name, x, y, 14, turn)
