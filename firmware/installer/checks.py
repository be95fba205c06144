"""Everything that can be known to be wrong before anything is changed."""

import os
import re
import shutil
from collections.abc import Iterator

from firmware.installer import cmdline_txt, config_txt
from firmware.installer.machine import Machine
from firmware.installer.places import BOOT, CMDLINE, CONFIG
from yfj_device.doctor import installed
from yfj_device.errors import Unavailable
from yfj_device.layout import Layout

RELEASES = ("bookworm", "trixie")
MEGABYTES = {"/": 300, BOOT: 1}


def model(machine: Machine) -> str:
    board = machine.read(installed.MODEL).rstrip("\0\n")
    if not board:
        raise Unavailable("this is not a Raspberry Pi; to play on this computer, run `make play`")
    if (short := installed.supported_model(board)) is None:
        raise Unavailable(f"this is a {board}; use a Zero 2 W, a Pi 4 or a Pi 5")
    return short


def can_change_boot_files(machine: Machine) -> Iterator[str]:
    if not (machine.path(CONFIG).is_file() and machine.path(CMDLINE).is_file()):
        yield f"{BOOT} has no config.txt or cmdline.txt; mount it: sudo mount {BOOT}"
    elif os.statvfs(machine.path(BOOT)).f_flag & os.ST_RDONLY:
        yield f"{BOOT} is write-protected; run: sudo mount -o remount,rw {BOOT}"


def can_change_system(machine: Machine) -> Iterator[str]:
    yield from can_change_boot_files(machine)
    if installed.under_overlay(machine.read("/proc/mounts")):
        yield (
            "the root is read-only, so changes would be lost; "
            "run `sudo firmware/install.sh --writable`, reboot, and try again"
        )


def can_install(machine: Machine, layout: Layout) -> Iterator[str]:
    board = model(machine)
    release = re.search(r"^VERSION_CODENAME=\"?(\w+)", machine.read("/etc/os-release"), re.M)
    if not release or release[1] not in RELEASES:
        yield (
            f"this system is {release[1] if release else 'unknown'}; "
            "write Raspberry Pi OS Lite (Bookworm or Trixie) to the card"
        )
    if obstacles := list(can_change_system(machine)):
        yield from obstacles
        return
    for folder, needed in MEGABYTES.items():
        if shutil.disk_usage(machine.path(folder)).free < needed * 2**20:
            yield f"{folder} has less than {needed} MB free; make room there"
    for overlay in config_txt.overlays(layout):
        file = f"{BOOT}/overlays/{overlay.split(',')[0]}.dtbo"
        if not machine.path(file).exists():
            yield f"{file} is missing; run `sudo apt update && sudo apt full-upgrade` and reboot"
    config = machine.read(CONFIG)
    config_txt.restored(config)  # refuses a damaged block
    yield from config_txt.clashes(config, board, layout, lambda n: machine.read(f"{BOOT}/{n}"))
    yield from cmdline_txt.clashes(machine.read(CMDLINE))
    yield from _other_gadgets(machine)


def _other_gadgets(machine: Machine) -> Iterator[str]:
    """Left to the owner, who may be logged in through one."""
    lists = ("etc/modules", "etc/modules-load.d/*.conf", "usr/lib/modules-load.d/*.conf")
    for path in sorted(path for pattern in lists for path in machine.root.glob(pattern)):
        name = f"/{path.relative_to(machine.root)}"
        if module := re.search(r"^\s*(g_\w+)", machine.read(name), re.MULTILINE):
            by_tool = path.name == "usb-gadget.conf"
            mend = "run: sudo rpi-usb-gadget off" if by_tool else "remove that line"
            yield f"{name} gives the USB port to {module[1]}; {mend}"
