"""Every generated file under hardware/, and whether it is up to date.

Other programs draw some of them, and their bytes change with those programs' versions. So
stamps.json records a digest of what each file was made from, and one of the file as it was made.
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.tools import (
    board_picture,
    camera,
    card,
    enclosure,
    harness,
    page,
    parts_list,
    pictures,
    schematic,
)
from hardware.tools.circuit import design
from hardware.tools.sheet import Sheet
from hardware.tools.wiring import lay_out
from yfj_device.layout import DEFAULT, Layout

STAMPS = "stamps.json"


class Product(NamedTuple):
    name: str
    source: str
    make: Callable[[str, Path], None]


def _write(source: str, path: Path) -> None:
    path.write_bytes(source.encode())


def _schematic(sheet: Sheet, _: str, path: Path) -> None:
    path.write_bytes(sheet.svg())


def _printable(shape: enclosure.Shape, _: str, path: Path) -> None:
    shutil.copyfile(enclosure.build(shape).folder / path.name, path)


def _picture(layout: Layout, shoot: pictures.Shoot, _: str, path: Path) -> None:
    model = pictures.Model(enclosure.build(enclosure.shape_of(layout)), bool(layout.lamps))
    camera.photograph(*shoot(model), path)


def of_build(layout: Layout) -> Iterator[Product]:
    name, circuit = layout.name, design(layout)
    wiring, sheet = lay_out(circuit), schematic.draw(circuit)
    yield Product(f"{name}/README.md", page.write(circuit, wiring), _write)
    yield Product(f"{name}/parts.csv", parts_list.as_csv(parts_list.lines(circuit, wiring)), _write)
    yield Product(f"{name}/boards.svg", board_picture.draw(circuit, wiring), _write)
    yield Product(f"{name}/schematic.svg", sheet.content(), partial(_schematic, sheet))
    for title, wires in harness.sheets(circuit, wiring).items():
        source = harness.source(circuit, wiring, wires)
        yield Product(f"{name}/wiring-{title}.svg", source, harness.render)
    if not circuit.boxed:
        return
    shape = enclosure.shape_of(layout)
    for part in enclosure.PRINTED if name == DEFAULT else ():
        yield Product(f"{name}/print/{part}.stl", shape.source(), partial(_printable, shape))
    staging = "".join(
        Path(str(module.__file__)).read_text("utf-8") for module in (camera, pictures)
    )
    for title, shoot in pictures.SHOTS[name].items():
        make = partial(_picture, layout, shoot)
        yield Product(f"pictures/{title}.png", shape.source() + staging, make)


def every(layouts: list[Layout]) -> list[Product]:
    cards = [Product(name, card.draw(), card.render) for name in ("card.pdf", "pictures/card.png")]
    return [product for layout in layouts for product in of_build(layout)] + cards


def _stamp(product: Product, folder: Path) -> str:
    path = folder / product.name
    made = path.read_bytes() if path.exists() else b""
    return " ".join(hashlib.sha256(x).hexdigest()[:16] for x in (product.source.encode(), made))


def _stamps(folder: Path) -> dict[str, str]:
    path = folder / STAMPS
    return dict(json.loads(path.read_text())) if path.exists() else {}


def stale(products: list[Product], folder: Path) -> list[Product]:
    stamps = _stamps(folder)
    return [product for product in products if stamps.get(product.name) != _stamp(product, folder)]


def remake(product: Product, folder: Path) -> None:
    path = folder / product.name
    path.parent.mkdir(parents=True, exist_ok=True)
    product.make(product.source, path)
    stamps = _stamps(folder) | {product.name: _stamp(product, folder)}
    _write(json.dumps(stamps, indent=1, sort_keys=True) + "\n", folder / STAMPS)
