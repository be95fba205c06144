"""The circuit of a build: its parts, and the net on each of their pins."""

from collections.abc import Mapping
from typing import NamedTuple

from hardware.tools import catalogue as buy
from hardware.tools.catalogue import Draw, Kind, resistor
from yfj_device.layout import CENTRE, HEADER_PIN, I2C_PINS, SPI_PINS, Layout

RAILS = {"GND": 0.0, "3V3": 3.3, "5V": 5.0, "VBUS": 5.0}
PI = "A1"


class Pin(NamedTuple):
    ref: str
    name: str

    def __str__(self) -> str:
        return f"{self.ref}.{self.name}"


class Part(NamedTuple):
    kind: Kind
    job: str
    nets: Mapping[str, str]  # by pin; a pin that is not here is left unconnected


class Circuit(NamedTuple):
    layout: Layout
    parts: dict[str, Part]

    @property
    def boxed(self) -> bool:
        return self.layout.ring is not None

    def add(self, ref: str, kind: Kind, job: str, *nets: str | None) -> None:
        """The nets go to the kind's pins in order."""
        pins = zip(kind.pins, nets, strict=True)
        self.parts[ref] = Part(kind, job, {pin: net for pin, net in pins if net})

    def nets(self) -> dict[Pin, str]:
        return {
            Pin(ref, pin): net for ref, part in self.parts.items() for pin, net in part.nets.items()
        }


def gpio(number: int) -> str:
    return f"GPIO{number}"


def channel(button: str) -> int:
    """The number in a button's designators: seat 3 has SW3, R103, R203 and C103."""
    return 21 + CENTRE.index(button) if button in CENTRE else int(button)


def called(button: str) -> str:
    return button if button in CENTRE else f"seat {button}"


def purposes(layout: Layout) -> dict[int, str]:
    """What the software expects on each GPIO."""
    meant = {pin: f"{called(button)} button" for button, pin in layout.buttons.items()}
    meant |= {pin: f"seat {seat} lamp" for seat, pin in layout.lamps.items()}
    meant |= {pin: f"display {line}" for line, pin in I2C_PINS.items()}
    if layout.buzzer is not None:
        meant[layout.buzzer] = "buzzer"
    if layout.display and layout.display.reset is not None:
        meant[layout.display.reset] = "display RES"
    if layout.ring:
        meant[SPI_PINS[layout.ring.spi]["MOSI"]] = "ring data"
    return meant


def design(layout: Layout) -> Circuit:
    circuit = Circuit(layout, {})
    if circuit.boxed:
        _sockets(circuit)
        _filtered_buttons(circuit)
        _ring(circuit)
        if layout.lamps:
            _lamp_driver(circuit)
    else:
        _bench_buttons(circuit)
    circuit.add("PS1", buy.BOX_SUPPLY if circuit.boxed else buy.BENCH_SUPPLY, "supply")
    _buzzer(circuit)
    _display(circuit)
    used = set(circuit.nets().values())
    header = {pin: rail for rail, pins in buy.PI_SUPPLY_PINS.items() for pin in pins}
    header |= {str(pin): gpio(n) for n, pin in HEADER_PIN.items() if gpio(n) in used}
    circuit.parts[PI] = Part(buy.PI, "Pi", header)
    return circuit


def _sockets(circuit: Circuit) -> None:
    circuit.add("J1", buy.SOCKET, "power socket", "VBUS", None, None, "GND")
    circuit.add("F1", buy.FUSE, "fuse", "VBUS", "5V")
    circuit.add("C1", buy.RESERVOIR, "reservoir", "5V", "GND")
    circuit.add("J2", buy.SOCKET, "admin socket", None, "USB_D-", "USB_D+", "GND")
    circuit.add("P1", buy.ADMIN_PLUG, "admin plug", None, "USB_D-", "USB_D+", "GND")


def _filtered_buttons(circuit: Circuit) -> None:
    layout = circuit.layout
    for button, pin in layout.buttons.items():
        n, job, contact = channel(button), called(button), f"SW_{button.upper()}"
        if n in layout.lamps:
            circuit.add(f"SW{n}", buy.LIT_BUTTON, job, contact, "GND", "5V", f"LAMP_{n}")
        else:
            kinds = {**buy.COLOUR_BUTTONS, "menu": buy.MENU_BUTTON}
            circuit.add(f"SW{n}", kinds.get(button, buy.PLAIN_BUTTON), job, contact, "GND")
        circuit.add(f"R{100 + n}", resistor(10_000), "pull-up", "3V3", contact)
        circuit.add(f"R{200 + n}", resistor(1000), "filter", contact, gpio(pin))
        circuit.add(f"C{100 + n}", buy.CERAMIC, "filter", gpio(pin), "GND")


def _bench_buttons(circuit: Circuit) -> None:
    for button, pin in circuit.layout.buttons.items():
        circuit.add(f"SW{channel(button)}", buy.TACTILE, called(button), gpio(pin), "GND")
    for seat, pin in circuit.layout.lamps.items():
        circuit.add(f"R{300 + seat}", resistor(330), "lamp resistor", gpio(pin), f"LAMP_{seat}")
        circuit.add(f"D{seat}", buy.LED, f"seat {seat}", f"LAMP_{seat}", "GND")


def _lamp_driver(circuit: Circuit) -> None:
    lamps = circuit.layout.lamps
    inputs = [gpio(lamps[seat]) for seat in range(1, 9)]
    outputs = [f"LAMP_{seat}" for seat in range(8, 0, -1)]
    circuit.add("U2", buy.LAMP_DRIVER, "lamp driver", *inputs, "GND", "5V", *outputs)


def _ring(circuit: Circuit) -> None:
    ring = circuit.layout.ring
    assert ring
    data = gpio(SPI_PINS[ring.spi]["MOSI"])
    bottom = ("GND", data, "RING_OUT", "GND", "GND", None, "GND")
    top = (None, "GND", "GND", None, "GND", "GND", "5V")
    circuit.add("U1", buy.SHIFTER, "level shifter", *bottom, *top)
    circuit.add("C2", buy.CERAMIC, "decoupling", "5V", "GND")
    circuit.add("R4", resistor(10_000), "pull-down", data, "GND")
    circuit.add("R5", resistor(330), "ring data", "RING_OUT", "RING_DIN")
    # The software holds the ring to its cap, so the cap is the ring's peak.
    draw = Draw("5V", ring.max_milliamps // 2, ring.max_milliamps)
    circuit.add("DS2", buy.strip(ring.pixels)._replace(draw=draw), "ring", "5V", "RING_DIN", "GND")


def _buzzer(circuit: Circuit) -> None:
    pin = circuit.layout.buzzer
    assert pin is not None
    circuit.add("R1", resistor(1000), "buzzer base", gpio(pin), "BASE")
    circuit.add("R2", resistor(10_000), "pull-down", "BASE", "GND")
    # A piezo is a capacitor: without R3 it would charge once and fall silent.
    circuit.add("R3", resistor(1000), "piezo discharge", "5V", "PIEZO")
    circuit.add("Q1", buy.TRANSISTOR, "buzzer driver", "GND", "BASE", "PIEZO")
    circuit.add("BZ1", buy.BIG_PIEZO if circuit.boxed else buy.SMALL_PIEZO, "buzzer", "5V", "PIEZO")


def _display(circuit: Circuit) -> None:
    display = circuit.layout.display
    assert display and display.bus == "i2c"
    kind = {"ssd1309": buy.BIG_DISPLAY, "ssd1306": buy.SMALL_DISPLAY}[display.controller]
    reset = [] if display.reset is None else [gpio(display.reset)]
    bus = gpio(I2C_PINS["SCL"]), gpio(I2C_PINS["SDA"])
    # 3.3 V even for a module that takes 5 V: its pull-ups may go to VCC.
    circuit.add("DS1", kind, "display", "GND", "3V3", *bus, *reset)
