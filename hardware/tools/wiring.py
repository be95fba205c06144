"""Where every leg and wire goes, hole by hole.

The boards have a breadboard's pattern: in each column, holes a to e are joined, and so are f to j.
The rails are T+ and T- along the top, B+ and B- along the bottom.
"""

import re
from typing import NamedTuple

from hardware.tools import catalogue as buy
from hardware.tools.circuit import PI, Circuit, Pin, channel
from yfj_device.layout import CENTRE, HEADER_PIN, I2C_PINS, SPI_PINS

FILTERS, DRIVERS, BENCH = "PB1", "PB2", "BB1"
RAIL_COLOURS = {"+": "red", "-": "black"}


class Board(NamedTuple):
    job: str
    kind: buy.Kind
    columns: int


class Wire(NamedTuple):
    start: Pin  # on a board, the pin's name is a hole
    end: Pin
    colour: str
    stock: str  # "jumper", "link", "signal", "power" or "USB lead"
    cm: int


class Wiring(NamedTuple):
    boards: dict[str, Board]
    legs: dict[Pin, Pin]  # the hole that each leg is in
    wires: list[Wire]
    slack: int  # centimetres added to the long wires, for a wider box

    def put(self, board: str, ref: str, **holes: str) -> None:
        self.legs.update({Pin(ref, pin): Pin(board, hole) for pin, hole in holes.items()})

    def put_in_order(self, board: str, ref: str, *holes: str) -> None:
        self.put(board, ref, **{str(pin): hole for pin, hole in enumerate(holes, 1)})

    def put_chip(self, ref: str, first: int, pins: int) -> None:
        columns = range(first, first + pins // 2)
        holes = [f"e{c}" for c in columns] + [f"f{c}" for c in reversed(columns)]
        self.put_in_order(DRIVERS, ref, *holes)

    def link(self, board: str, start: str, end: str) -> None:
        colour = RAIL_COLOURS.get(end[1], "blue")
        self.wires.append(Wire(Pin(board, start), Pin(board, end), colour, "link", 4))

    def jumper(self, header_pin: int, end: Pin, colour: str) -> None:
        cm = 20 + self.slack // 2 if end.ref in self.boards else 30
        self.wires.append(Wire(Pin(PI, str(header_pin)), end, colour, "jumper", cm))

    def lead(self, start: Pin, end: Pin, colour: str, cm: int, stock: str = "signal") -> None:
        self.wires.append(Wire(start, end, colour, stock, cm))

    def chain(self, start: Pin, pins: list[Pin], colour: str, cm: int) -> None:
        """One lead to the first pin, then a short hop to each of the others."""
        for before, pin in zip([start, *pins], pins, strict=False):
            self.lead(before, pin, colour, cm if before == start else 10)


def row_and_column(hole: str) -> tuple[str, int]:
    found = re.fullmatch(r"([a-j]|[TB][+-])(\d+)", hole)
    if not found:
        raise ValueError(f"{hole} is not a hole; write a row and a column, such as c12 or T+3")
    return found[1], int(found[2])


def copper(hole: Pin) -> Pin:
    """The strip or rail that a hole is part of."""
    row, column = row_and_column(hole.name)
    if len(row) == 2:
        return Pin(hole.ref, row)
    return Pin(hole.ref, f"{'a-e' if row <= 'e' else 'f-j'} {column}")


def lay_out(circuit: Circuit) -> Wiring:
    wiring = Wiring({}, {}, [], 0 if len(circuit.layout.seats) <= 8 else 10)
    if circuit.boxed:
        lid_cm = 35 + wiring.slack  # enough to stand the lid on edge beside the base
        _filter_board(circuit, wiring, lid_cm)
        _driver_board(circuit, wiring, lid_cm)
        for pin, colour in (("D-", "white"), ("D+", "green"), ("GND", "black")):
            wiring.lead(Pin("P1", pin), Pin("J2", pin), colour, 20, "USB lead")
    else:
        _breadboard(circuit, wiring)
    wiring.jumper(9, Pin("DS1", "GND"), "black")
    wiring.jumper(17, Pin("DS1", "VCC"), "orange")
    wiring.jumper(HEADER_PIN[I2C_PINS["SCL"]], Pin("DS1", "SCL"), "yellow")
    wiring.jumper(HEADER_PIN[I2C_PINS["SDA"]], Pin("DS1", "SDA"), "green")
    display = circuit.layout.display
    if display and display.reset is not None:
        wiring.jumper(HEADER_PIN[display.reset], Pin("DS1", "RES"), "grey")
    return wiring


def _filter_board(circuit: Circuit, wiring: Wiring, lid_cm: int) -> None:
    layout = circuit.layout
    wiring.boards[FILTERS] = Board("filter board", buy.PROTO_BOARD, 30)
    wiring.jumper(1, Pin(FILTERS, "T+1"), "orange")
    wiring.jumper(39, Pin(FILTERS, "B-1"), "black")
    count = len(layout.buttons)
    for place, (button, pin) in enumerate(layout.buttons.items()):
        n, c = channel(button), 3 + place * 25 // count
        wiring.put_in_order(FILTERS, f"R{100 + n}", f"T+{c}", f"i{c}")
        wiring.put_in_order(FILTERS, f"R{200 + n}", f"g{c}", f"e{c}")
        wiring.put_in_order(FILTERS, f"C{100 + n}", f"a{c}", f"B-{c}")
        wiring.jumper(HEADER_PIN[pin], Pin(FILTERS, f"c{c}"), "blue")
        wiring.lead(Pin(FILTERS, f"h{c}"), Pin(f"SW{n}", "A"), "blue", lid_cm)
    for hole, buttons in (("B-29", map(str, layout.seats)), ("B-30", CENTRE)):
        commons = [Pin(f"SW{channel(button)}", "B") for button in buttons]
        wiring.chain(Pin(FILTERS, hole), commons, "black", lid_cm)


def _driver_board(circuit: Circuit, wiring: Wiring, lid_cm: int) -> None:
    def hole(name: str) -> Pin:
        return Pin(DRIVERS, name)

    layout = circuit.layout
    wiring.boards[DRIVERS] = Board("driver board", buy.PROTO_BOARD, 30)
    # The supply, the ring and the Pi all use the top rails, so the big currents cross no link.
    wiring.lead(Pin("J1", "VBUS"), hole("h2"), "red", 15, "power")
    wiring.lead(Pin("J1", "GND"), hole("T-1"), "black", 15, "power")
    wiring.put_in_order(DRIVERS, "F1", "j2", "T+2")
    wiring.put(DRIVERS, "C1", **{"+": "T+5", "-": "T-7"})
    for header_pin, name in ((2, "T+15"), (4, "T+16"), (6, "T-28"), (14, "T-29")):
        wiring.jumper(header_pin, hole(name), RAIL_COLOURS[name[1]])
    wiring.link(DRIVERS, "T+17", "B+17")
    wiring.link(DRIVERS, "T-18", "B-18")

    _buzzer_stage(circuit, wiring, DRIVERS, 3)
    wiring.lead(hole("B+6"), Pin("BZ1", "1"), "red", 20)
    wiring.lead(hole("e5"), Pin("BZ1", "2"), "yellow", 20)

    assert layout.ring
    wiring.put_chip("U1", 10, 14)
    wiring.put_in_order(DRIVERS, "C2", "h10", "h11")
    wiring.put_in_order(DRIVERS, "R4", "b11", "B-11")
    wiring.put_in_order(DRIVERS, "R5", "d12", "d8")
    wiring.link(DRIVERS, "j10", "T+10")
    for c in (11, 12, 14, 15):
        wiring.link(DRIVERS, f"j{c}", f"T-{c}")
    for c in (10, 13, 14, 16):
        wiring.link(DRIVERS, f"a{c}", f"B-{c}")
    wiring.jumper(HEADER_PIN[SPI_PINS[layout.ring.spi]["MOSI"]], hole("c11"), "green")
    wiring.lead(hole("T+9"), Pin("DS2", "5V"), "red", lid_cm, "power")
    wiring.lead(hole("b8"), Pin("DS2", "DIN"), "green", lid_cm)
    wiring.lead(hole("T-13"), Pin("DS2", "GND"), "black", lid_cm, "power")

    if layout.lamps:
        wiring.put_chip("U2", 19, 18)
        wiring.link(DRIVERS, "j27", "T+27")
        wiring.link(DRIVERS, "a27", "B-27")
        for seat, pin in layout.lamps.items():
            wiring.jumper(HEADER_PIN[pin], hole(f"c{18 + seat}"), "yellow")
            wiring.lead(hole(f"h{18 + seat}"), Pin(f"SW{seat}", "LED-"), "yellow", lid_cm)
        anodes = [Pin(f"SW{seat}", "LED+") for seat in layout.lamps]
        wiring.chain(hole("B+30"), anodes, "red", lid_cm)


def _buzzer_stage(circuit: Circuit, wiring: Wiring, board: str, c: int) -> None:
    assert circuit.layout.buzzer is not None
    wiring.put(board, "Q1", E=f"d{c}", B=f"d{c + 1}", C=f"d{c + 2}")
    wiring.put_in_order(board, "R1", f"g{c + 1}", f"e{c + 1}")
    wiring.put_in_order(board, "R2", f"b{c + 1}", f"B-{c + 1}")
    wiring.put_in_order(board, "R3", f"B+{c + 2}", f"b{c + 2}")
    wiring.link(board, f"a{c}", f"B-{c}")
    wiring.jumper(HEADER_PIN[circuit.layout.buzzer], Pin(board, f"h{c + 1}"), "violet")


def _breadboard(circuit: Circuit, wiring: Wiring) -> None:
    layout = circuit.layout
    wiring.boards[BENCH] = Board("breadboard", buy.BREADBOARD, 60)
    # Some breadboards break their rails half-way, so each half has its own ground.
    wiring.jumper(6, Pin(BENCH, "B-3"), "black")
    wiring.jumper(14, Pin(BENCH, "B-60"), "black")
    wiring.jumper(2, Pin(BENCH, "B+59"), "red")
    for button, pin in layout.buttons.items():
        n = channel(button)
        c = 33 + 4 * CENTRE.index(button) if button in CENTRE else 7 * n - 5
        # Opposite corners of a tactile switch are its two contacts, whichever way round it sits.
        wiring.put(BENCH, f"SW{n}", A=f"f{c}", B=f"e{c + 2}")
        wiring.link(BENCH, f"a{c + 2}", f"B-{c + 2}")
        wiring.jumper(HEADER_PIN[pin], Pin(BENCH, f"j{c}"), "blue")
        if n in layout.lamps:
            wiring.put_in_order(BENCH, f"R{300 + n}", f"g{c + 4}", f"e{c + 4}")
            wiring.put(BENCH, f"D{n}", A=f"c{c + 4}", K=f"c{c + 5}")
            wiring.link(BENCH, f"a{c + 5}", f"B-{c + 5}")
            wiring.jumper(HEADER_PIN[layout.lamps[n]], Pin(BENCH, f"j{c + 4}"), "yellow")
    _buzzer_stage(circuit, wiring, BENCH, 49)
    wiring.link(BENCH, "e51", "e55")
    wiring.put_in_order(BENCH, "BZ1", "c57", "c55")
    wiring.link(BENCH, "a57", "B+57")
