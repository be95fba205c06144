"""What can be bought: pins, prices in US dollars, and as much behaviour as the checks need."""

from typing import NamedTuple


class Path(NamedTuple):
    """A way for direct current to get through a part."""

    start: str
    end: str
    ohms: float = 0
    volts: float = 0  # a forward drop, which also makes the path one-way
    drives: bool = False  # a push-pull output


class Draw(NamedTuple):
    """Milliamps taken from a supply pin."""

    pin: str
    typical: int
    peak: int


class Kind(NamedTuple):
    value: str
    description: str
    price: float
    pins: tuple[str, ...] = ()
    paths: tuple[Path, ...] = ()
    draw: Draw | None = None
    family: str = ""  # decides how it is drawn
    rating: int = 0  # milliamps that it can supply or pass


def numbered(count: int) -> tuple[str, ...]:
    return tuple(str(pin) for pin in range(1, count + 1))


def resistor(ohms: int) -> Kind:
    value = f"{ohms // 1000}k" if ohms >= 1000 else f"{ohms}R"
    paths = (Path("1", "2", ohms),)
    return Kind(value, "Resistor, 1/4 W, axial", 0.03, numbered(2), paths, family="resistor")


def switch(value: str, description: str, price: float) -> Kind:
    return Kind(value, description, price, ("A", "B"), (Path("A", "B"),), family="switch")


def strip(pixels: int) -> Kind:
    description = f"WS2812B strip, 5 V, 144 pixels/m, 12 mm wide, bare (IP30), cut to {pixels}"
    return Kind(f"{pixels} pixels", description, 9, ("5V", "DIN", "GND"))


def _display(value: str, description: str, price: float, draw: Draw, *more: str) -> Kind:
    pull_ups = (Path("VCC", "SDA", 4700), Path("VCC", "SCL", 4700))
    return Kind(value, description, price, ("GND", "VCC", "SCL", "SDA", *more), pull_ups, draw)


PI_SUPPLY_PINS = {
    "3V3": ("1", "17"),
    "5V": ("2", "4"),
    "GND": ("6", "9", "14", "20", "25", "30", "34", "39"),
}
PI = Kind(
    "Pi Zero 2 W",
    "Raspberry Pi Zero 2 W with its header fitted (Zero 2 WH)",
    18,
    numbered(40),
    (Path("1", "3", 1800), Path("1", "5", 1800)),
    Draw("2", 350, 700),
)
BIG_DISPLAY = _display(
    "SSD1309",
    '2.42" 128x64 OLED module, SSD1309, sold wired for I2C, pins on the back,'
    " at most 72 x 44 x 6 mm",
    14,
    Draw("VCC", 80, 300),
    "RES",
)
SMALL_DISPLAY = _display(
    "SSD1306", '0.96" 128x64 OLED module, SSD1306, I2C, 4 pins fitted', 4, Draw("VCC", 15, 40)
)

LIT_BUTTON = Kind(
    "30 mm lit",
    "Arcade button, 30 mm, clear, with nut, 5 V LED and built-in resistor (Adafruit 3491)",
    2.5,
    ("A", "B", "LED+", "LED-"),
    (Path("A", "B"), Path("LED+", "LED-", 100, 3)),
    Draw("LED+", 10, 20),
    "switch",
)
PLAIN_BUTTON = switch("24 mm", "Arcade button, 24 mm, with nut, unlit", 1.5)
MENU_BUTTON = switch("7 mm", "Miniature push button, 7 mm, momentary, black (PBS-110)", 0.4)
TACTILE = switch("6 mm", "Tactile switch, 6 x 6 mm, four legs", 0.15)
COLOUR_BUTTONS = {
    colour: switch(f"16 mm {colour}", "Panel push button, 16 mm, momentary, with nut", 0.95)
    for colour in ("red", "yellow", "green")
}
LED = Kind(
    "red", "LED, 5 mm; the long leg is A", 0.1, ("A", "K"), (Path("A", "K", 0, 1.8),), family="led"
)

# Input n is pin n and its output is pin 19 - n. The input path is that of a ULN2803A, the
# hungrier of the two chips that fit.
LAMP_DRIVER = Kind(
    "TBD62083APG",
    "Eight-way low-side driver, DIP-18 (or ULN2803A)",
    1.6,
    numbered(18),
    (
        *(Path(str(n), "9", 2700, 1.2) for n in range(1, 9)),
        *(Path(str(19 - n), "9", 3, 0.1) for n in range(1, 9)),
        *(Path(str(19 - n), "10", 0, 0.7) for n in range(1, 9)),
    ),
    family="chip",
)
SHIFTER = Kind(
    "74AHCT125",
    "Quad buffer, DIP-14 (SN74AHCT125N); HC and AHC types will not do",
    1,
    numbered(14),
    tuple(Path("14", output, 25, drives=True) for output in ("3", "6", "8", "11")),
    family="chip",
)
TRANSISTOR = Kind(
    "2N3904",
    "NPN transistor, TO-92; E, B, C from the left with the flat side towards you",
    0.1,
    ("E", "B", "C"),
    (Path("B", "E", 0, 0.6), Path("C", "E", 0, 0.1)),
    family="transistor",
)
BIG_PIEZO = Kind(
    "22 mm piezo",
    "Passive piezo sounder, 22 x 7 mm (Murata PKM22EPPH4001-B0)",
    1,
    numbered(2),
    draw=Draw("1", 0, 10),
    family="piezo",
)
SMALL_PIEZO = BIG_PIEZO._replace(
    value="12 mm piezo", description="Passive piezo sounder, 12 mm (TDK PS1240P02BT)"
)
CERAMIC = Kind("100n", "Ceramic capacitor, 50 V, radial", 0.05, numbered(2), family="capacitor")
RESERVOIR = Kind(
    "1000u",
    "Electrolytic capacitor, 10 V, at most 10 mm wide and 20 mm tall",
    0.5,
    ("+", "-"),
    family="electrolytic",
)
FUSE = Kind(
    "2.5 A",
    "Resettable fuse, 2.5 A hold, radial (Littelfuse RGEF250)",
    0.6,
    numbered(2),
    (Path("1", "2"),),
    family="fuse",
    rating=2500,
)
SOCKET = Kind(
    "USB-C",
    "USB-C socket board with 5.1k CC resistors (Adafruit 4090)",
    2.95,
    ("VBUS", "D-", "D+", "GND"),
)
ADMIN_PLUG = Kind(
    "micro-B plug",
    "Micro-USB data lead, cut 20 cm from its micro-B plug",
    1.5,
    ("VBUS", "D-", "D+", "GND"),
)
BOX_SUPPLY = Kind("5.1 V 3 A", "USB-C supply (Raspberry Pi 15 W)", 8, rating=3000)
BENCH_SUPPLY = Kind("5.1 V 2.5 A", "Micro-USB supply (Raspberry Pi 12.5 W)", 8, rating=2500)
PROTO_BOARD = Kind("30 columns", "Perma-Proto half-size board (Adafruit 1609)", 4.5)
BREADBOARD = Kind("830 holes", "Solderless breadboard, full size", 4)
