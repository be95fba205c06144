"""The parts list: everything in the circuit, and all that it takes to wire it and box it."""

import csv
import io
import math
import re
from collections import defaultdict
from typing import NamedTuple

from hardware.tools.catalogue import Kind
from hardware.tools.circuit import Circuit
from hardware.tools.wiring import Wiring

# Enough for the printed parts if they were solid, which the tests hold it to.
FILAMENT_GRAMS = {"box8": 550, "box13": 800}
FILAMENT_PRICE = 0.018  # a gram
SCREWS = (
    ("M3 x 16", 8, "3 base to deck, 4 deck to crown, 1 roof"),
    ("M2.5 x 6", 12, "4 Pi, 4 boards, 4 clamps"),
    ("M2 x 6", 4, "2 for each socket"),
)


class Line(NamedTuple):
    designators: str
    quantity: int
    value: str
    description: str
    each: float

    @property
    def price(self) -> float:
        return self.quantity * self.each


def lines(circuit: Circuit, wiring: Wiring) -> list[Line]:
    kinds = {ref: part.kind for ref, part in circuit.parts.items()}
    kinds |= {ref: board.kind for ref, board in wiring.boards.items()}
    refs: dict[Kind, list[str]] = defaultdict(list)
    for ref in sorted(kinds, key=lambda ref: (re.sub(r"\d", "", ref), len(ref), ref)):
        refs[kinds[ref]].append(ref)
    found = [
        Line(" ".join(names), len(names), kind.value, kind.description, kind.price)
        for kind, names in refs.items()
    ]
    found.append(Line("SD1", 1, "16 GB or more", "microSD card", 7))
    if circuit.boxed:
        return found + _box_wire(wiring) + _fixings(circuit)
    return found + _bench_wire(wiring)


def _bench_wire(wiring: Wiring) -> list[Line]:
    display = sum(wire.end.ref == "DS1" for wire in wiring.wires)
    links = sum(wire.stock == "link" for wire in wiring.wires)
    return [
        Line("W1", display, "female-female", "Jumper lead, 20 or 30 cm", 0.1),
        Line("W2", len(wiring.wires) - display - links, "female-male", "Jumper lead, 20 cm", 0.1),
        Line("W3", links, "male-male", "Jumper lead, 10 cm, for the links", 0.1),
    ]


def _box_wire(wiring: Wiring) -> list[Line]:
    def metres(stock: str) -> int:
        return math.ceil(sum(wire.cm for wire in wiring.wires if wire.stock == stock) * 1.1 / 100)

    jumpers = sum(wire.stock == "jumper" for wire in wiring.wires)
    return [
        Line("W1", jumpers, "female-female", "Jumper lead, 30 cm, copper", 0.08),
        Line("W2", metres("signal"), "26 AWG", "Stranded wire, by the metre", 0.25),
        Line("W3", metres("power"), "22 AWG", "Stranded wire, by the metre", 0.4),
        Line("W4", metres("link"), "22 AWG", "Solid insulated wire for links, by the metre", 0.4),
        Line("W5", 1, "3 mm", "Heat-shrink sleeve, by the metre", 0.5),
    ]


def _fixings(circuit: Circuit) -> list[Line]:
    layout = circuit.layout
    screws = [(n, size, f"Self-tapping pan-head screw: {use}", 0.06) for size, n, use in SCREWS]
    grams = FILAMENT_GRAMS[layout.name]
    rest = [
        (len(layout.seats), "12 x 3.5 mm", "Self-adhesive rubber foot, one under each seat", 0.12),
        (3, "12 x 3.5 mm", "Self-adhesive rubber foot, for the coaster", 0.12),
        (8, "2.5 x 100 mm", "Cable tie", 0.03),
        (1, "68 x 40 x 1 mm", "Pane: clear polycarbonate or PET sheet", 0.5),
        (1, "2 mm thick", "Foam tape, 15 cm, for the clamps", 0.3),
        (1, "clear", "Neutral-cure silicone sealant, a few grams", 1),
        (1, f"{grams} g", "PETG filament, any colour", round(grams * FILAMENT_PRICE, 2)),
        (1, "20 g", "PETG filament, natural or translucent white, for the diffuser", 0.4),
    ]
    return [Line(f"H{number}", *row) for number, row in enumerate(screws + rest, 1)]


def as_csv(found: list[Line]) -> str:
    written = io.StringIO()
    table = csv.writer(written, lineterminator="\n")
    table.writerow(["designator", "quantity", "value", "part", "usd_each", "usd_total"])
    table.writerows([*line[:4], f"{line.each:.2f}", f"{line.price:.2f}"] for line in found)
    return written.getvalue()
