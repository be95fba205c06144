"""Finds the header's GPIO chip, whose number differs by model and kernel."""

import os
import struct
import sys
from pathlib import Path

LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_GET_CHIP_INFO = 0x8044B401
_CHIP_INFO = struct.Struct("32s32sI")  # name, label, lines


def find_chip(devices: Path = Path("/dev")) -> int | None:
    """Raises PermissionError if it may be among the chips that cannot be opened."""
    denied = None
    for path in sorted(devices.glob("gpiochip[0-9]*")):
        try:
            if _label(path) in LABELS:
                return int(path.resolve().name.removeprefix("gpiochip"))
        except PermissionError as error:
            denied = error
        except OSError:
            continue
    if denied:
        raise denied
    return None


def _label(path: Path) -> str:
    if sys.platform != "linux":
        return ""
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    try:
        info = fcntl.ioctl(descriptor, _GET_CHIP_INFO, bytes(_CHIP_INFO.size))
    finally:
        os.close(descriptor)
    return str(_CHIP_INFO.unpack(info)[1].rstrip(b"\0").decode())
