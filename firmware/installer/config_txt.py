"""The box's edits to config.txt: one marked block at the end, and rival lines commented out.

Both can be taken back from the text alone, so whatever else the owner changes is kept.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from yfj_device.errors import Unavailable
from yfj_device.layout import Layout

BEGIN = "# BEGIN You Fuckin' Joker (firmware/install.sh rewrites this block)"
END = "# END You Fuckin' Joker"
OFF = "#yfj-off# "
UART_PINS = frozenset({14, 15})

# The model filters that each board obeys.
FILTERS = {
    "Zero 2 W": {"pi0", "pi0w", "pi02", "board-type=0x12"},
    "Pi 4": {"pi4", "board-type=0x11"},
    "Pi 5": {"pi5", "board-type=0x17"},
}
_MODEL_FILTER = re.compile(r"pi\d.*|cm\d.*|board-type=.*")

# Common add-ons, and the GPIOs they take unless told otherwise.
_ADD_ONS = {
    "audremap": {12, 13},
    "gpio-fan": {12},
    "gpio-ir": {18},
    "gpio-ir-tx": {18},
    "gpio-key": {3},
    "gpio-poweroff": {26},
    "gpio-shutdown": {3},
    "pps-gpio": {18},
    "pwm": {18},
    "pwm-2chan": {18, 19},
    "w1-gpio": {4},
    "w1-gpio-pullup": {4},
}
_PIN_OPTION = re.compile(r"gpio|gpio_?pin|pin2?")
_I2S_PINS = {18, 19, 20, 21}
_SPI0_PINS = {7, 8, 9, 10, 11}


class Line(NamedTuple):
    number: int
    key: str
    value: str

    @property
    def overlay(self) -> str:
        return self.value.split(",")[0].removesuffix("-pi5") if self.key == "dtoverlay" else ""

    @property
    def options(self) -> dict[str, str]:
        """The parameters of a dtoverlay or dtparam line. A bare name means on."""
        words = self.value.split(",")
        parts = (word.partition("=") for word in (words[1:] if self.overlay else words))
        return {name: value or "on" for name, _, value in parts}

    def switches_on(self, *names: str) -> bool:
        values = map(self.options.get, names) if self.key == "dtparam" else ()
        return any(value in ("on", "1", "yes", "true") for value in values)


def pins_of(layout: Layout) -> set[int]:
    return {pin for _, pin in layout.uses()}


def overlays(layout: Layout) -> list[str]:
    wanted = ["dwc2,dr_mode=peripheral"]
    if layout.ring:
        wanted.append("spi0-0cs,no_miso")  # leaves GPIO 7 to 9 for buttons
    if layout.display and layout.display.bus == "spi":
        wanted.append("spi1-1cs" if layout.display.spi else "spi0-1cs,no_miso")
    return wanted


def block(layout: Layout, read_only: bool) -> list[str]:
    def listed(pins: list[int]) -> str:
        return ",".join(map(str, sorted(pins)))

    lines = [BEGIN, "[all]"]
    if layout.display and layout.display.bus == "i2c":
        lines += ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
    lines += [f"dtoverlay={overlay}" for overlay in overlays(layout)]
    if pins_of(layout) & UART_PINS:
        lines.append("enable_uart=0")
    quiet = [*layout.lamps.values(), *([] if layout.buzzer is None else [layout.buzzer])]
    if quiet:
        lines.append(f"gpio={listed(quiet)}=op,dl")
    lines.append(f"gpio={listed([*layout.buttons.values()])}=ip,pu")
    if read_only:
        lines.append("auto_initramfs=1")  # the overlay is set up there
    if layout.ring:
        # The pixels' timing follows the core clock, except on a Pi 5. Giving both boards theirs
        # lets a card made on one play in the other.
        lines += ["[pi02]", "core_freq=250", "core_freq_min=250"]
        lines += ["[pi4]", "core_freq=500", "core_freq_min=500", "[all]"]
    return [*lines, END]


def edited(text: str, model: str, layout: Layout, read_only: bool = False) -> str:
    """config.txt as the box needs it, whether or not it was edited before."""
    text = restored(text)
    lines = _split(text)
    newline = "\r\n" if "\r\n" in text else "\n"
    for line in _in_force(text, model):
        if _rivals(line, layout):
            lines[line.number - 1] = OFF + lines[line.number - 1]
    if lines and not lines[-1].endswith("\n"):
        lines[-1] += newline
    return "".join(lines) + "".join(line + newline for line in block(layout, read_only))


def restored(text: str) -> str:
    """config.txt with the box's edits taken back."""
    lines = _split(text)
    marks = [(at, line.strip()) for at, line in enumerate(lines) if line.strip() in (BEGIN, END)]
    if marks:
        if [mark for _, mark in marks] != [BEGIN, END]:
            raise Unavailable(
                f"config.txt line {marks[0][0] + 1}: the box's block has lost its BEGIN or END "
                "line; delete what is left of the block"
            )
        (first, _), (last, _) = marks
        before, after = lines[:first], lines[last + 1 :]
        # Lines added below the block were under its [all], and must stay so.
        headings = [line.strip() for line in before if line.lstrip().startswith("[")]
        if "".join(after).strip() and headings and headings[-1] != "[all]":
            before.append(lines[first].replace(BEGIN, "[all]"))
        lines = before + after
    return "".join(line.removeprefix(OFF) for line in lines)


def clashes(text: str, model: str, layout: Layout, include: Callable[[str], str]) -> Iterator[str]:
    """Lines in the box's way that only the owner may remove: add-ons, and other files' lines."""
    owners = {pin: what for what, pin in layout.uses()}
    # Blanked, not removed, so that line numbers match the file.
    ours = re.compile(f"{re.escape(BEGIN)}.*?{re.escape(END)}", re.DOTALL)
    text = ours.sub(lambda found: "[all]" + "\n" * found[0].count("\n"), text)
    files, seen = [("config.txt", text)], {"config.txt"}
    for name, content in files:
        for line in _in_force(content, model):
            where = f"{name} line {line.number}: {line.key}={line.value}"
            if line.key == "include":
                if line.value not in seen:
                    seen.add(line.value)
                    files.append((line.value, include(line.value)))
            elif taken := sorted(_add_on_pins(line) & owners.keys()):
                yield (
                    f"{where} takes GPIO {taken[0]}, which {owners[taken[0]]} needs; "
                    "remove the line, or move one of them"
                )
            elif name != "config.txt" and _rivals(line, layout):
                yield f"{where} undoes the box's own setting; remove the line"


def _split(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _in_force(text: str, model: str) -> Iterator[Line]:
    """The lines that this model may obey. Filters that cannot be judged from here count as met."""
    for_model, never = True, False
    for number, raw in enumerate(_split(text), 1):
        line = raw.strip().removeprefix("\ufeff")
        if heading := re.match(r"\[(.*?)\]", line):
            name = heading[1].lower()
            if name == "all":
                for_model, never = True, False
            elif name == "none":
                never = True
            elif _MODEL_FILTER.fullmatch(name):
                for_model = name in FILTERS[model]
        elif for_model and not never and (setting := re.match(r"(\w+)[= ]\s*(\S*)", line)):
            yield Line(number, setting[1], setting[2])


def _rivals(line: Line, layout: Layout) -> bool:
    """Whether a line sets up the USB port, a bus or the clock otherwise than the box needs."""
    pins, display = pins_of(layout), layout.display
    on_i2c = display is not None and display.bus == "i2c"
    on_spi1 = display is not None and display.bus == "spi" and display.spi == 1
    if line.overlay in ("dwc2", "dwc-otg") or line.key == "otg_mode":
        return True
    if line.overlay.startswith("spi0-") or line.switches_on("spi"):
        return bool(pins & _SPI0_PINS)
    if line.overlay.startswith("spi1-"):
        return on_spi1 or bool(pins & _I2S_PINS)
    if line.switches_on("i2c_arm", "i2c", "i2c1"):
        return not on_i2c and bool(pins & {2, 3})
    if (
        line.key in ("enable_uart", "uart_2ndstage")
        or line.overlay in ("uart0", "uart1")
        or line.switches_on("uart0", "uart1", "uart0_console")
    ):
        return bool(pins & UART_PINS)
    return line.key in ("core_freq", "core_freq_min") and layout.ring is not None


def _add_on_pins(line: Line) -> set[int]:
    if line.switches_on("i2s"):
        return _I2S_PINS
    if line.overlay not in _ADD_ONS:
        return set()
    options = line.options.items()
    moved = {int(pin) for name, pin in options if _PIN_OPTION.fullmatch(name) and pin.isdecimal()}
    return moved or _ADD_ONS[line.overlay]
