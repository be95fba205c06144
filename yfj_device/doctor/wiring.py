"""Checks of what is on the header: the GPIO chip, its pins, the buses and the display."""

import re
from collections.abc import Iterator

from yfj_device.doctor.finding import REINSTALL, Finding, fault, note, ok
from yfj_device.doctor.patient import Patient
from yfj_device.layout import HEADER_PIN

I2C_BUS = "/dev/i2c-1"
_I2C_SPEED = "/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
_OURS = "lg"  # the name under which lgpio claims lines
_WIRES = "check its four wires against `yfj pins`, and that the panel is strapped for I2C, not SPI"


def gpio(box: Patient) -> Iterator[Finding]:
    chip = box.probe.header_chip()
    if chip is None:
        mend = "boot Raspberry Pi OS's own kernel: sudo apt update && sudo apt full-upgrade"
        yield fault("GPIO", "no GPIO chip is labelled as the header's", mend)
        return
    faults = list(_taken_pins(box, chip))
    yield from faults or [ok("GPIO", f"the header is gpiochip{chip}; no pin is in other use")]


def _taken_pins(box: Patient, chip: int) -> Iterator[Finding]:
    for what, pin in box.layout.uses():
        if what.startswith(("display ", "ring ")):  # a bus's own pins
            continue
        where = f"GPIO {pin} (pin {HEADER_PIN[pin]}, {what})"
        holder = box.probe.holder(chip, pin)
        if holder == _OURS and box.stopped:
            yield fault("GPIO", f"{where} is held by another program", "stop that program")
        elif holder and holder.startswith("spi"):
            mend = f"update the kernel with `sudo apt full-upgrade`, then {REINSTALL}"
            yield fault("GPIO", f"{where} is held by {holder}", mend)
        elif holder not in (None, _OURS):
            mend = "remove its dtoverlay line from /boot/firmware/config.txt and reboot"
            yield fault("GPIO", f"{where} is held by {holder or 'a driver'}", mend)
        elif pin in (14, 15) and _uart_console(box):
            yield fault("GPIO", f"{where} carries the serial console", REINSTALL)


def _uart_console(box: Patient) -> bool:
    # The firmware puts the real name in place of serial0. A Pi 5's ttyAMA10 is not on the header.
    return bool(re.search(r"\bconsole=(serial0|ttyS0|ttyAMA0)\b", box.probe.text("/proc/cmdline")))


def spi(box: Patient) -> Iterator[Finding]:
    for part, device in box.spi_parts().items():
        if box.probe.path(device).exists():
            yield ok(part, f"{device} is there; only the menu's self-test can show the rest")
        else:
            yield fault(part, f"SPI is off: there is no {device}", REINSTALL)


def i2c_display(box: Patient) -> Iterator[Finding]:
    display = box.layout.display
    if display is None or display.bus != "i2c":
        return
    if not box.probe.path(I2C_BUS).exists():
        yield fault("display", f"I2C is off: there is no {I2C_BUS}", REINSTALL)
        return
    hertz = int.from_bytes(box.probe.data(_I2C_SPEED))
    if 0 < hertz < 400_000:
        yield fault("display", f"I2C runs at {hertz // 1000} kHz, so the picture lags", REINSTALL)
    address, other = display.address, display.address ^ 1
    if box.probe.answers(I2C_BUS, address):
        yield ok("display", f"answers at 0x{address:02X} on {I2C_BUS}")
    elif box.probe.answers(I2C_BUS, other):
        mend = f"put `address = 0x{other:02X}` in a copy of the layout, and install with that"
        yield fault("display", f"answers at 0x{other:02X}, not 0x{address:02X}", mend)
    elif display.reset is not None and box.stopped:
        what = "does not answer, but may be held in reset while the game is stopped"
        yield note("display", what, "start the game and ask again")
    else:
        yield fault("display", f"nothing answers at 0x{address:02X} on {I2C_BUS}", _WIRES)
