"""Installs the game itself: system packages, then a new environment beside the one in use."""

import shutil
import tempfile
from pathlib import Path

from firmware.installer.machine import Machine
from firmware.installer.places import CHECKOUT, CURRENT, HOME, SLOTS

# From apt because PyPI has no lgpio for Python 3.13, and spidev would need a compiler.
PACKAGES = ("python3-venv", "python3-lgpio", "python3-rpi-lgpio", "python3-spidev")
# Without busybox's grep in the initramfs, overlayroot gives up and leaves the root writable.
_READ_ONLY = ("overlayroot", "busybox")
_SOURCES = ("pyproject.toml", "README.md", "LICENSE")
_ONLINE = "check that the Pi is online and its clock is right, then try again"
_IMPORTS = "import gpiozero, luma.oled.device, PIL.ImageFont, serial, spidev, yfj_device.cli"


def install_packages(machine: Machine, read_only: bool) -> None:
    wanted = [*PACKAGES, *(_READ_ONLY if read_only else ())]
    if machine.ask("dpkg", "--print-architecture") == "armhf":
        wanted.append("python3-pil")  # 32-bit wheels of Pillow use its shared libraries
    listing = machine.ask("dpkg-query", "-W", "-f=${Package} ${db:Status-Status}\\n", *wanted)
    missing = [name for name in wanted if f"{name} installed" not in listing.splitlines()]
    if missing:
        apt = ("apt-get", "-q", "-o", "DPkg::Lock::Timeout=300")
        machine.run(*apt, "update", mend=_ONLINE)
        machine.run(*apt, "install", "-y", "--no-install-recommends", *missing, mend=_ONLINE)


def slots(machine: Machine) -> tuple[str, str]:
    """The slot that the box plays from (which may be empty), and the spare one."""
    current = machine.path(CURRENT)
    first, second = SLOTS
    in_second = not current.is_symlink() or current.readlink().name == second
    return (second, first) if in_second else (first, second)


def build(machine: Machine, slot: str) -> None:
    folder = machine.path(f"{HOME}/{slot}")
    machine.remove_tree(f"{HOME}/{slot}")
    venv = ("/usr/bin/python3", "-m", "venv", "--system-site-packages", str(folder))
    machine.run(*venv)
    python = str(folder / "bin/python")
    # pip builds in the source folder, and would leave root's files in the checkout.
    with tempfile.TemporaryDirectory(prefix="yfj-") as copy:
        for name in _SOURCES:
            shutil.copy(CHECKOUT / name, copy)
        unwanted = shutil.ignore_patterns("__pycache__")
        shutil.copytree(CHECKOUT / "yfj_device", Path(copy, "yfj_device"), ignore=unwanted)
        # Ignoring the system's copies keeps an old gpiozero, or a later apt upgrade, out of play.
        pip = (python, "-m", "pip", "install", "--quiet", "--no-cache-dir", "--ignore-installed")
        machine.run(*pip, "--prefer-binary", copy, mend=_ONLINE)
    machine.run(python, "-c", _IMPORTS, mend="the new version does not load; see above")
    machine.flush()
