"""Finds and opens the box's port on the laptop, with a fix for each way that can fail."""

import errno
import sys
import time
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from yfj_device.admin.client import sharing
from yfj_device.errors import BadInput, Unavailable

VENDOR, PRODUCT, SERIAL_PREFIX = 0x0525, 0xA4A7, "YFJ"
_READ_SECONDS = 0.05
_WRITE_SECONDS = 0.5
_BUSY_SECONDS = 1.5  # for another `yfj admin COMMAND` to finish, or `yfj admin events` to let go


class Busy(Unavailable):
    """Another program holds the port."""


def find_box() -> str:
    """Other gadgets use the same vendor and product ids, so the serial number must match too."""
    gadgets = [port for port in comports() if (port.vid, port.pid) == (VENDOR, PRODUCT)]
    boxes = [p for p in gadgets if (p.serial_number or "").upper().startswith(SERIAL_PREFIX)]
    if len(boxes) == 1:
        return boxes[0].device
    if boxes:
        listed = ", ".join(sorted(f"{box.device} ({box.serial_number})" for box in boxes))
        raise BadInput(f"more than one box is plugged in: {listed}; choose one with --port")
    if gadgets:
        device = gadgets[0].device
        raise Unavailable(f"no box found; if {device} is yours, give `--port {device}`")
    raise Unavailable(
        "no box found; plug a data cable into its USB port (not the power one) and let it boot, "
        "or give --port"
    )


def open_port(name: str) -> serial.Serial:
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            return serial.Serial(
                name, 115200, timeout=_READ_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
            )
        except Exception as error:  # termios has an error class of its own
            why = _why_not(name, error)
            if why != busy(name):
                raise Unavailable(why) from None
            if time.monotonic() >= deadline:
                raise Busy(why) from None
            sharing.ask_for(name)
            time.sleep(_READ_SECONDS)


def busy(name: str) -> str:
    return f"{name} is busy; close the other program on it (screen, picocom, PuTTY or yfj admin)"


def _why_not(name: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    # On Windows pyserial gives only text, and a port in use is what denies access.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return busy(name)
    if number in (errno.EACCES, errno.EPERM):
        return f"no permission to open {name}; {_permission_fix(name)}"
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return f"there is no port {name}; plug the box in, or leave out --port to have it found"
    return f"{name} is not a working serial port; check the name, or plug the box in again"


def _permission_fix(name: str) -> str:
    group = "dialout"
    try:
        if sys.platform != "win32":
            group = Path(name).group()
    except (OSError, KeyError):
        pass
    if sys.platform == "linux" and group not in ("root", "tty"):
        return f"run `sudo usermod -aG {group} $USER`, then log out and in again"
    return "run this as the user who owns it"
