"""Runs OpenSCAD: the enclosure's parts as solids, each in its place in the box."""

import hashlib
import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh64

from hardware.tools import HARDWARE
from yfj_device.layout import Layout

SOURCES = HARDWARE / "enclosure"
CACHE = HARDWARE.parent / "build" / "hardware"
IN_THE_BOX = ("deck", "base", "crown", "diffuser", "roof", "clamps", "cover")
PRINTED = (*IN_THE_BOX, "coaster", "gauge")
BOUGHT = (
    *("pi", "boards", "sockets", "plugs", "piezo"),
    *("seat_buttons", "centre_buttons", "display", "pane", "strip"),
)


class Shape(NamedTuple):
    """The parameters of sizes.scad."""

    seats: int
    button: int
    pixels: int

    def flags(self) -> list[str]:
        return [f"-D{name}={value}" for name, value in self._asdict().items()]

    def source(self) -> str:
        """All that decides the solids."""
        return repr(self) + "".join(path.read_text() for path in sorted(SOURCES.glob("*.scad")))


class Landmarks(NamedTuple):
    seat_radius: float
    nut_radius: float
    deck_height: float
    ring_radius: float
    ring_height: float


class Enclosure(NamedTuple):
    shape: Shape
    folder: Path
    landmarks: Landmarks
    on_bed: dict[str, trimesh.Trimesh]
    placed: dict[str, Manifold]


def button_size(layout: Layout) -> int:
    """Thirteen 30 mm buttons would outgrow a 300 mm bed."""
    return 30 if len(layout.seats) <= 8 else 24


def shape_of(layout: Layout) -> Shape:
    assert layout.ring
    return Shape(len(layout.seats), button_size(layout), layout.ring.pixels)


def openscad(*arguments: str | Path) -> str:
    """What OpenSCAD said, unless that included a warning."""
    command = ["openscad", "--hardwarnings", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    said = done.stdout + done.stderr
    if done.returncode or re.search("^(WARNING|ERROR):", said, re.MULTILINE):
        raise RuntimeError(f"{' '.join(command)} failed:\n{said}")
    return said


def export(shape: Shape, part: str, folder: Path, source: str = "box.scad") -> str:
    """Writes the part's STL file if it is not there, and gives what OpenSCAD echoed."""
    log = folder / f"{part}.log"
    if not log.exists():
        output = ("-o", folder / f"{part}.stl", "--export-format=binstl")
        log.write_text(openscad(*output, *shape.flags(), f'-Dpart="{part}"', SOURCES / source))
    return log.read_text()


def solid(mesh: trimesh.Trimesh) -> Manifold:
    return Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, dtype=np.uint64)))


def build(shape: Shape) -> Enclosure:
    folder = CACHE / hashlib.sha256(shape.source().encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    parts = PRINTED + BOUGHT
    with ThreadPoolExecutor(2) as pool:
        logs = list(pool.map(lambda part: export(shape, part, folder), parts))
    on_bed, placed = {}, {}
    for part, log in zip(parts, logs, strict=True):
        mesh = trimesh.load_mesh(folder / f"{part}.stl")
        if part in PRINTED:
            on_bed[part] = mesh
        if part in IN_THE_BOX + BOUGHT:
            placed[part] = solid(mesh).transform(np.linalg.inv(_echoed(log, "to_bed"))[:3])
    return Enclosure(shape, folder, Landmarks(*_echoed(logs[0], "landmarks")), on_bed, placed)


def copy_printed(shape: Shape, folder: Path) -> None:
    exported = build(shape).folder
    folder.mkdir(exist_ok=True)
    for part in PRINTED:
        shutil.copy(exported / f"{part}.stl", folder)


def _echoed(log: str, name: str) -> np.ndarray:
    found = re.search(rf"^ECHO: {name} = (.*)$", log, re.MULTILINE)
    assert found, log
    return np.array(json.loads(found[1]), dtype=float)
