"""Packs the game and its libraries as the Pi will have them, so that it only has to copy.

The archives hold nothing of the laptop's user, clock or folders, so two SD cards are the same.
"""

import gzip
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from yfj_device.installer.program import NOT_COMPILED, copy_game

# A Pi has no clock until it is online, and tar complains of files from the future.
_LONG_AGO = 1_600_000_000


def pack(packages: list[Path], python: str, folder: Path) -> tuple[Path, Path]:
    """The game's archive and the libraries', made in `folder`."""
    game, libraries = folder / "game", folder / "libraries"
    copy_game(game)
    for package in packages:
        (_unpack_wheel if package.suffix == ".whl" else _unpack_source)(package, libraries)
    for tree in (game, libraries):
        for file in tree.rglob("*.py"):
            os.utime(file, (_LONG_AGO, _LONG_AGO))
        # Bytecode suits any processor, but only its own version of Python.
        if sys.implementation.cache_tag == f"cpython-{python.replace('.', '')}":
            _compile(tree)
    with (
        gzip.GzipFile(folder / "game.tar.gz", "wb", compresslevel=1, mtime=_LONG_AGO) as packed,
        tarfile.open(fileobj=packed, mode="w") as archive,
    ):
        archive.add(game, ".", filter=_as_roots)
    with tarfile.open(folder / "packages.tar", "w") as archive:
        archive.add(libraries, ".", filter=_as_roots)
    return folder / "game.tar.gz", folder / "packages.tar"


def _unpack_wheel(wheel: Path, libraries: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(libraries)
    for data in libraries.glob("*.data"):
        for part in data.glob("*lib"):  # purelib and platlib; the rest is scripts and headers
            shutil.copytree(part, libraries, dirs_exist_ok=True)
        shutil.rmtree(data)


def _unpack_source(source: Path, libraries: Path) -> None:
    """Copies the folder of a font that has no wheel. A built wheel would vary with the laptop."""
    module = source.name.rpartition("-")[0].replace("-", "_")
    with tarfile.open(source) as archive:
        for member in archive:
            name = member.name.partition("/")[2]
            if name.startswith(f"{module}/") and (file := archive.extractfile(member)):
                (libraries / name).parent.mkdir(parents=True, exist_ok=True)
                (libraries / name).write_bytes(file.read())


def _compile(tree: Path) -> None:
    """In a fresh Python, because bytecode varies with what its compiler has already loaded."""
    names = sorted(file.relative_to(tree).as_posix() for file in tree.rglob("*.py"))
    wanted = "\n".join(name for name in names if not re.search(NOT_COMPILED, f"/{name}"))
    command = (sys.executable, "-I", "-S", "-m", "compileall", "--invalidation-mode=timestamp")
    # A file that does not compile is left as source.
    subprocess.run([*command, "-qq", "-i", "-"], input=wanted.encode(), cwd=tree, check=False)


def _as_roots(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    member.mode, member.mtime = 0o755 if member.isdir() else 0o644, _LONG_AGO
    return member
