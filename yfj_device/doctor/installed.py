"""What the installer and the doctor agree on about an installed box."""

import re

USER = "yfj"
SERVICE = "yfj.service"
DATA = "/var/lib/yfj"
LAYOUTS = "/etc/yfj"
SETUP = f"{LAYOUTS}/box.env"
MODEL = "/proc/device-tree/model"

_MODELS = {
    "Raspberry Pi Zero 2": "Zero 2 W",
    "Raspberry Pi 4 Model B": "Pi 4",
    "Raspberry Pi 5": "Pi 5",
}


def supported_model(board: str) -> str | None:
    """The short name of a board that can be a box, from the name it gives itself."""
    return next(
        (short for name, short in _MODELS.items() if f"{board} ".startswith(f"{name} ")), None
    )


def layout_in(setup: str) -> str | None:
    """The layout's name or path in the text of SETUP."""
    found = re.search(r"^YFJ_LAYOUT=(.+)$", setup, re.MULTILINE)
    return found[1].strip().strip("\"'") if found else None


def under_overlay(mounts: str) -> bool:
    """Whether the text of /proc/mounts shows a root whose changes go to RAM."""
    return any(line.split()[1:3] == ["/", "overlay"] for line in mounts.splitlines())
