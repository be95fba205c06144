"""The schematic of a build, block by block."""

import math

from hardware.tools.circuit import PI, Circuit, called, channel, gpio, purposes
from hardware.tools.sheet import Sheet
from yfj_device.layout import HEADER_PIN

WIDTH = 42


def draw(circuit: Circuit) -> Sheet:
    sheet, layout = Sheet(circuit), circuit.layout
    sheet.text(f"You Fuckin' Joker: {layout.name}", (0, -1.6), "left", 20)
    sheet.text("Equal names are joined. A cross is left unconnected.", (0, -0.7), "left", 11)
    sheet.block("Pi", "Pin numbers are places on the 40-pin header.", 0, 0, 14, 19)
    _header(sheet)
    sheet.block("Buzzer", "R2 keeps it quiet while the pin floats.", 14, 0, 14, 10)
    _buzzer(sheet)
    sheet.block("Display", "The Pi has the I2C pull-ups.", 14, 10, 14, 9)
    sheet.box("DS1", (6, 3.2), 3, _pins(sheet, "DS1"), {})
    if not circuit.boxed:
        sheet.block("Buttons", "On the Pi's own pull-ups.", 0, 19, 19, 11)
        _bench_buttons(sheet)
        sheet.block("Lamps", "Straight from the pins.", 19, 19, 9, 11)
        _bench_lamps(sheet)
        return sheet
    sheet.block("Power", "The Pi is fed through header pins 2 and 4.", 28, 0, 14, 10)
    _power(sheet)
    sheet.block("Admin socket", "P1 goes into the Pi's USB port. No 5 V.", 28, 10, 14, 9)
    _admin(sheet)
    width, height = (23, 13) if layout.lamps else (WIDTH, 13)
    sheet.block(
        "Freeze ring",
        "U1 lifts the data to 5 V; its spare gates are tied off.",
        0,
        19,
        width,
        height,
    )
    _ring(sheet)
    if layout.lamps:
        sheet.block(
            "Lamps",
            "Each button has its own LED resistor inside.",
            width,
            19,
            WIDTH - width,
            height,
        )
        _lamps(sheet)
    rows = math.ceil(len(layout.buttons) / 4)
    sheet.block(
        "Buttons", "Each closes to ground, through a filter.", 0, 32, WIDTH, 2.6 + 6.6 * rows
    )
    for place, button in enumerate(layout.buttons):
        _filter(sheet, button, 3 + 10.2 * (place % 4), 5.3 + 6.6 * (place // 4))
    return sheet


def _header(sheet: Sheet) -> None:
    names = {"27": "ID_SD", "28": "ID_SC", **sheet.circuit.parts[PI].nets}
    meant = purposes(sheet.circuit.layout)
    names |= {str(pin): meant.get(n, gpio(n)) for n, pin in HEADER_PIN.items()}
    odd, even = ({str(pin): names[str(pin)] for pin in range(first, 41, 2)} for first in (1, 2))
    sheet.box(PI, (3.3, 3), 7, odd, even, pitch=0.74)


def _pins(sheet: Sheet, ref: str) -> dict[str, str]:
    return {pin: pin for pin in sheet.circuit.parts[ref].kind.pins}


def _buzzer(sheet: Sheet) -> None:
    sheet.flag("R1", "1", (2, 6.2), "left")
    sheet.part("R1", (2, 6.2), (4.6, 6.2))
    sheet.wire((4.6, 6.2), (6, 6.2))
    sheet.dot((4.6, 6.2))
    sheet.part("R2", (4.6, 6.2), (4.6, 8.3))
    sheet.flag("R2", "2", (4.6, 8.3), "below")
    collector, emitter = sheet.transistor("Q1", (6, 6.2))
    x = collector[0]
    sheet.wire(emitter, (x, 8.3))
    sheet.flag("Q1", "E", (x, 8.3), "below")
    sheet.wire(collector, (x, 5), (9.4, 5))
    sheet.dot((x, 5))
    for ref, at in (("R3", x), ("BZ1", 9.4)):
        sheet.part(ref, (at, 2.7), (at, 5))
        sheet.flag(ref, "1", (at, 2.7), "above")


def _power(sheet: Sheet) -> None:
    pins = _pins(sheet, "J1")
    start = sheet.box("J1", (1, 4), 2.4, {}, pins, wired=("VBUS",))["VBUS"]
    y = start[1]
    sheet.wire(start, (6, y))
    sheet.part("F1", (6, y), (9, y))
    sheet.wire((9, y), (10.4, y), (10.4, y - 1))
    sheet.dot((10.4, y))
    sheet.flag("F1", "2", (10.4, y - 1), "above")
    sheet.part("C1", (10.4, y), (10.4, y + 2.6))
    sheet.flag("C1", "-", (10.4, y + 2.6), "below")


def _admin(sheet: Sheet) -> None:
    pins = _pins(sheet, "J2")
    socket = sheet.box("J2", (1, 3.6), 2.4, {}, pins, wired=("D-", "D+", "GND"))
    plug = sheet.box("P1", (10, 3.6), 2.4, pins, {}, wired=("D-", "D+", "GND"))
    for pin in ("D-", "D+"):
        sheet.wire(socket[pin], plug[pin])
    ground = (6.7, socket["GND"][1])
    sheet.wire(socket["GND"], ground, plug["GND"])
    sheet.dot(ground)
    sheet.flag("J2", "GND", ground, "below")


def _ring(sheet: Sheet) -> None:
    left = {"2": "1A", "1": "/1OE", "5": "2A", "4": "/2OE", "9": "3A", "10": "/3OE"}
    left |= {"12": "4A", "13": "/4OE"}
    right = {"3": "1Y", "6": "2Y", "8": "3Y", "11": "4Y", "14": "VCC", "7": "GND"}
    chip = sheet.box("U1", (7.6, 3.4), 3.4, left, right, wired=("2", "3"))
    y = chip["2"][1]
    sheet.flag("U1", "2", (2.2, y), "left")
    sheet.wire((2.2, y), (3, y), chip["2"])
    sheet.dot((3, y))
    sheet.part("R4", (3, y), (3, y + 2.6))
    sheet.flag("R4", "2", (3, y + 2.6), "below")
    pins = {pin: pin for pin in ("DIN", "5V", "GND")}
    strip = sheet.box("DS2", (18.6, 3.4), 3, pins, {}, wired=("DIN",))
    sheet.wire(chip["3"], (13, y))
    sheet.part("R5", (13, y), (16, y))
    sheet.wire((16, y), strip["DIN"])
    sheet.flag("C2", "1", (15, 8), "above")
    sheet.part("C2", (15, 8), (15, 10.4))
    sheet.flag("C2", "2", (15, 10.4), "below")


def _lamps(sheet: Sheet) -> None:
    left = {str(n): f"I{n}" for n in range(1, 9)} | {"9": "GND"}
    right = {str(19 - n): f"O{n}" for n in range(1, 9)} | {"10": "COM"}
    chip = sheet.box("U2", (3.6, 2.6), 3.4, left, right, tuple(right)[:8], pitch=1.04)
    for seat in sheet.circuit.layout.lamps:
        output = chip[str(19 - seat)]
        anode, cathode = (15.5, output[1]), (10, output[1])
        sheet.wire(output, cathode)
        sheet.part(f"SW{seat}", anode, cathode, ("LED+", "LED-"), "led")
        sheet.flag(f"SW{seat}", "LED+", anode, "right")


def _filter(sheet: Sheet, button: str, x: float, y: float) -> None:
    n = channel(button)
    sheet.text(called(button).capitalize(), (x - 2.4, y - 2.3), "left", 12)
    sheet.flag(f"R{100 + n}", "1", (x, y - 2.1), "above")
    sheet.part(f"R{100 + n}", (x, y - 2.1), (x, y))
    sheet.part(f"SW{n}", (x, y), (x, y + 2.2))
    sheet.flag(f"SW{n}", "B", (x, y + 2.2), "below")
    sheet.wire((x, y), (x + 1.2, y))
    sheet.part(f"R{200 + n}", (x + 1.2, y), (x + 4, y))
    sheet.part(f"C{100 + n}", (x + 4, y), (x + 4, y + 2.2))
    sheet.flag(f"C{100 + n}", "2", (x + 4, y + 2.2), "below")
    sheet.wire((x + 4, y), (x + 4.8, y))
    sheet.flag(f"R{200 + n}", "2", (x + 4.8, y), "right")
    sheet.dot((x, y))
    sheet.dot((x + 4, y))


def _bench_buttons(sheet: Sheet) -> None:
    for place, button in enumerate(sheet.circuit.layout.buttons):
        ref, x, y = f"SW{channel(button)}", 4 + 9 * (place // 4), 3.2 + 2 * (place % 4)
        sheet.text(called(button).capitalize(), (x - 3.5, y), "left")
        sheet.flag(ref, "A", (x, y), "left")
        sheet.part(ref, (x, y), (x + 3, y))
        sheet.flag(ref, "B", (x + 3, y), "right")


def _bench_lamps(sheet: Sheet) -> None:
    for seat in sheet.circuit.layout.lamps:
        y = 1.2 + 2 * seat
        sheet.flag(f"R{300 + seat}", "1", (2, y), "left")
        sheet.part(f"R{300 + seat}", (2, y), (4.6, y))
        sheet.part(f"D{seat}", (4.6, y), (7, y))
        sheet.flag(f"D{seat}", "K", (7, y), "right")
