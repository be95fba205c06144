"""`make hardware`: checks the circuits, then remakes every generated file that is out of date."""

import shutil
import sys

from hardware.tools import HARDWARE, checks, enclosure, products
from hardware.tools.circuit import design
from hardware.tools.wiring import lay_out
from yfj_device.errors import BadInput
from yfj_device.layout import SHIPPED, load_layout

PACKAGES = {
    "openscad": "openscad",
    "povray": "povray",
    "dot": "graphviz",
    "rsvg-convert": "librsvg2-bin",
}


def main() -> None:
    if missing := [package for tool, package in PACKAGES.items() if not shutil.which(tool)]:
        sys.exit(f"tools are missing; run: sudo apt install fonts-liberation {' '.join(missing)}")
    try:
        layouts = [load_layout(name) for name in SHIPPED]
    except BadInput as error:
        sys.exit(str(error))
    faults = [
        f"{circuit.layout.name}: {fault}"
        for circuit in map(design, layouts)
        for fault in checks.all_faults(circuit, lay_out(circuit))
    ]
    if faults:
        sys.exit("\n".join(faults))
    for product in products.stale(products.every(layouts), HARDWARE):
        print(f"making hardware/{product.name}", flush=True)
        products.remake(product, HARDWARE)
    for layout in layouts:
        if layout.ring:
            folder = enclosure.CACHE / layout.name
            enclosure.copy_printed(enclosure.shape_of(layout), folder)
            print(f"{layout.name}'s printable files are in {folder.relative_to(HARDWARE.parent)}")


if __name__ == "__main__":
    main()
