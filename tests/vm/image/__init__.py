"""Builds the guest's card. Whatever is downloaded is kept, by what it was made from."""

import fcntl
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "yfj-vm"
TOOLS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "mmdebstrap": "mmdebstrap",
    "/usr/bin/python3": "python3",
    "busybox": "busybox-static",
    "mcopy": "mtools",
    "mke2fs": "e2fsprogs",
    "depmod": "kmod",
    "gcc-12": "gcc-12",
    "xz": "xz-utils",
    "dpkg-scanpackages": "dpkg-dev",
    "systemctl": "systemd",
}


def lacking():
    """Why this computer cannot run the guest, or None."""
    if sys.platform != "linux" or platform.machine() != "x86_64":
        return "the guest is built on Debian 12 for x86-64"
    if platform.freedesktop_os_release().get("VERSION_CODENAME") != "bookworm":
        return "the guest is built on Debian 12; use a container or virtual machine of it"
    if os.geteuid() != 0:
        return "building the guest needs root: sudo make test-vm"
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        return f"apt-get install {' '.join(missing)}"
    return None


def build_card(out):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    needs = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    depends = subprocess.check_output(["apt-cache", "depends", "linux-image-amd64"], text=True)
    version = re.search(r"linux-image-(6\.1\.\S+)", depends)[1]

    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        kernel = _cached("kernel", version, also=(HERE / "board.c").read_text())
        system = _cached("system", kernel)
        packages = _cached("packages", *needs)
    subprocess.run([HERE / "card.sh", system, packages, out], check=True)


def _cached(name, *arguments, also=""):
    """The folder that `NAME.sh FOLDER ARGUMENTS...` fills."""
    script = HERE / f"{name}.sh"
    sources = [script.read_text(), also, *arguments]
    folder = CACHE / f"{name}-{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
    if not folder.exists():
        for stale in CACHE.glob(f"{name}-*"):
            subprocess.run(["rm", "-rf", "--one-file-system", stale], check=True)
        unfinished = CACHE / f"{name}-unfinished"
        unfinished.mkdir()
        environment = os.environ | {"PYTHON": sys.executable}
        subprocess.run([script, unfinished, *arguments], env=environment, check=True)
        unfinished.rename(folder)
    return folder
