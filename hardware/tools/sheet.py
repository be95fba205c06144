"""A schematic sheet that remembers what its lines join, so that the drawing can be checked."""

from collections.abc import Hashable, Mapping
from itertools import pairwise
from typing import Any

import schemdraw
from schemdraw import elements
from schemdraw.segments import SegmentText

from hardware.tools.circuit import RAILS, Circuit, Pin

Point = tuple[float, float]
PITCH = 0.7
FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
INK, NET, FAINT, SUPPLY = "#1b1f27", "#0b5cad", "#667085", "#c0261d"
SYMBOLS: dict[str, Any] = {
    "resistor": elements.ResistorIEC,
    "capacitor": elements.Capacitor,
    "electrolytic": lambda: elements.Capacitor2(polar=True),
    "fuse": elements.Fuse,
    "switch": elements.Button,
    "led": lambda: elements.LED().scale(0.75),
    "piezo": elements.Crystal,
}


class Sheet:
    """y runs down the page, from an origin that `block` moves."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.joins: list[tuple[Hashable, Hashable]] = []
        self.origin: Point = (0, 0)
        self._words: list[tuple[str, Point]] = []
        self._drawing: Any = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(lw=1.3, font=FONT, color=INK, inches_per_unit=0.42, margin=0.8)

    def content(self) -> str:
        """What is drawn, in a form that does not depend on the drawing library."""
        return repr((self.joins, self._words))

    def svg(self) -> bytes:
        # Some viewers ignore the CSS background, and would show dark lines on a dark page.
        paper = b'<rect x="-10%" y="-10%" width="120%" height="120%" fill="white"/>'
        return bytes(self._drawing.get_imagedata("svg")).replace(b">", b">" + paper, 1)

    def block(self, title: str, note: str, x: float, y: float, width: float, height: float) -> None:
        self.origin = (x, y)
        self._outline((0, 0), (width - 0.4, height - 0.4), color="#c5cad3")
        self.text(title, (0.4, 0.7), "left", 14)
        self.text(note, (0.4, 1.35), "left", 10, FAINT)

    def text(
        self, words: str, at: Point, align: str = "center", size: int = 10, colour: str = INK
    ) -> None:
        self._words.append((words, self._page(at)))
        label = elements.Element().at(self._page(at)).theta(0)
        style: Any = {"align": (align, "center"), "fontsize": size, "color": colour}
        label.segments.append(SegmentText((0, 0), words, **style))
        self._drawing.add(label)

    def wire(self, *points: Point) -> None:
        for start, end in pairwise(points):
            self._line(start, end)
            self.joins.append((self._page(start), self._page(end)))

    def dot(self, at: Point) -> None:
        self._drawing.add(elements.Dot().at(self._page(at)))

    def flag(self, ref: str, pin: str, at: Point, side: str) -> None:
        """Names the net of a pin: by a supply symbol above or below, or in words to one side."""
        net = self.circuit.parts[ref].nets.get(pin)
        x, y = at
        if net is None:
            self._line((x - 0.12, y - 0.12), (x + 0.12, y + 0.12))
            self._line((x - 0.12, y + 0.12), (x + 0.12, y - 0.12))
            return
        self.joins.append((self._page(at), net))
        colour = INK if net == "GND" else SUPPLY if net in RAILS else NET
        if side == "below":
            assert net == "GND"
            self._drawing.add(elements.Ground().at(self._page(at)).theta(0))
        elif side == "above":
            self._line((x - 0.25, y), (x + 0.25, y))
            self.text(net, (x, y - 0.3), colour=colour)
        elif side == "left":
            self.text(net, (x - 0.15, y), "right", colour=colour)
        else:
            self.text(net, (x + 0.15, y), "left", colour=colour)

    def part(
        self, ref: str, start: Point, end: Point, pins: tuple[str, ...] = (), family: str = ""
    ) -> None:
        """A two-pin symbol with its designator and value; `pins` picks two of a bigger part's."""
        kind = self.circuit.parts[ref].kind
        symbol = SYMBOLS[family or kind.family]()
        self._drawing.add(symbol.endpoints(self._page(start), self._page(end)))
        for pin, point in zip(pins or kind.pins[:2], (start, end), strict=True):
            self.joins.append((Pin(ref, pin), self._page(point)))
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if start[0] == end[0]:
            self.text(ref, (x + 0.7, y - 0.22), "left")
            self.text(kind.value, (x + 0.7, y + 0.22), "left", colour=FAINT)
        elif family:
            self.text(f"{ref} lamp", (x - 0.6, y - 0.3), "right")
        else:
            name = ref if kind.family == "switch" else f"{ref} {kind.value}"
            self.text(name, (x, y + 0.6 if kind.family == "led" else y - 0.65))

    def transistor(self, ref: str, base: Point) -> tuple[Point, Point]:
        """Gives where its collector and emitter are."""
        placed = self._drawing.add(elements.BjtNpn(circle=True).at(self._page(base)).theta(0))
        ends = {"B": base}
        for pin, anchor in (("C", "collector"), ("E", "emitter")):
            x, y = placed.absanchors[anchor]
            ends[pin] = (x - self.origin[0], -y - self.origin[1])
        self.joins += [(Pin(ref, pin), self._page(at)) for pin, at in ends.items()]
        value = self.circuit.parts[ref].kind.value
        self.text(f"{ref}  {value}", (base[0] + 1.5, base[1]), "left")
        return ends["C"], ends["E"]

    def box(
        self,
        ref: str,
        corner: Point,
        width: float,
        left: Mapping[str, str],
        right: Mapping[str, str],
        wired: tuple[str, ...] = (),
        pitch: float = PITCH,
    ) -> dict[str, Point]:
        """A chip or module, with its pins' names by pin. Those not `wired` get their net's name."""
        x, y = corner
        height = pitch * max(len(left), len(right)) + 0.3
        self._outline(corner, (x + width, y + height), fill="#fffbe8")
        self.text(f"{ref}  {self.circuit.parts[ref].kind.value}", (x + width / 2, y - 0.35))
        ends = {}
        for pins, edge, out, side, other in (
            (left, x, -1, "left", "right"),
            (right, x + width, 1, "right", "left"),
        ):
            for row, (pin, name) in enumerate(pins.items()):
                level = y + 0.15 + pitch * (row + 0.5)
                ends[pin] = (edge + out * 0.8, level)
                self._line((edge, level), ends[pin])
                self.joins.append((Pin(ref, pin), self._page(ends[pin])))
                self.text(name, (edge - out * 0.15, level), side, 9)
                if pin != name:
                    self.text(pin, (edge + out * 0.15, level - 0.22), other, 8, FAINT)
                if pin not in wired:
                    self.flag(ref, pin, ends[pin], side)
        return ends

    def _page(self, at: Point) -> Point:
        return round(self.origin[0] + at[0], 3), round(-self.origin[1] - at[1], 3)

    def _line(self, start: Point, end: Point) -> None:
        self._drawing.add(elements.Line().endpoints(self._page(start), self._page(end)))

    def _outline(self, a: Point, b: Point, **style: Any) -> None:
        rectangle = elements.Rect(self._page(a), self._page(b), **style)
        self._drawing.add(rectangle.at((0, 0)).theta(0))
