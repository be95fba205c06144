"""Wiring diagrams: the wires between boards and parts, drawn by WireViz."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from hardware.tools.circuit import PI, Circuit, Pin
from hardware.tools.wiring import DRIVERS, Wire, Wiring

COLOUR_CODES = {
    "red": "RD", "black": "BK", "blue": "BU", "yellow": "YE", "green": "GN",
    "orange": "OG", "violet": "VT", "grey": "GY", "white": "WH",
}  # fmt: skip
GAUGES = {"signal": "26 AWG", "power": "22 AWG", "jumper": "jumper", "USB lead": "its own lead"}


def sheets(circuit: Circuit, wiring: Wiring) -> dict[str, list[Wire]]:
    """Every wire that leaves a board, on one sheet or another."""
    found = defaultdict(list)
    for wire in wiring.wires:
        if wire.start.ref == PI:
            found["pi"].append(wire)
        elif wire.end.ref.startswith("SW"):
            seat = circuit.parts[wire.end.ref].job.startswith("seat")
            found["seats" if seat else "crown"].append(wire)
        elif wire.stock != "link":
            found["crown" if wire.end.ref == "DS2" else "base"].append(wire)
    return found


def source(circuit: Circuit, wiring: Wiring, wires: list[Wire]) -> str:
    """WireViz's input: JSON, which is also YAML.

    A hop from one button to the next is written beside its pin, since eight buttons in a row
    would make the sheet too wide to read.
    """
    hops = [wire for wire in wires if wire.start.ref.startswith("SW")]
    notes = {wire.end: f"from {wire.start}" for wire in hops}
    wires = [_left_to_right(wire) for wire in sorted(wires, key=_top_to_bottom)]
    pins: dict[str, list[str]] = defaultdict(list)
    for end in dict.fromkeys(end for wire in wires for end in (wire.start, wire.end)):
        pins[end.ref].append(end.name)
    connectors: dict[str, dict[str, object]] = {}
    for ref, names in pins.items():
        part = circuit.parts.get(ref)
        job = part.job if part else wiring.boards[ref].job
        numbered = [int(name) if name.isdecimal() else name for name in names]
        connectors[ref] = {"type": job, "pins": numbered, "show_pincount": False}
        if part:
            connectors[ref]["pinlabels"] = [notes.get(Pin(ref, n), part.nets[n]) for n in names]
    bundles = defaultdict(list)
    for wire in wires:
        if wire not in hops:
            bundles[wire.start.ref, wire.end.ref, wire.stock, wire.cm].append(wire)
    cables, connections = {}, []
    for number, ((left, right, stock, cm), bundle) in enumerate(bundles.items(), 1):
        cables[f"W{number}"] = {
            "category": "bundle",
            "type": f"{GAUGES[stock]}, {cm} cm",
            "colors": [COLOUR_CODES[wire.colour] for wire in bundle],
            "show_name": False,
            "show_wirecount": False,
        }
        connections.append(
            [
                {left: [wire.start.name for wire in bundle]},
                {f"W{number}": list(range(1, len(bundle) + 1))},
                {right: [wire.end.name for wire in bundle]},
            ]
        )
    options = {"fontname": "Arial", "color_mode": "full"}
    return json.dumps(
        {"options": options, "connectors": connectors, "cables": cables, "connections": connections}
    )


def _top_to_bottom(wire: Wire) -> tuple[str, int, str]:
    ref = wire.end.ref
    return ref[:2], int(ref[2:] or 0), wire.stock


def _left_to_right(wire: Wire) -> Wire:
    """Switch wires come in from the left and lamp wires leave on the right, so none cross."""
    lamp = wire.start.ref == DRIVERS and wire.end.name.startswith("LED")
    return wire._replace(start=wire.end, end=wire.start) if lamp else wire


def render(yaml: str, path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "sheet.yml")
        sheet.write_text(yaml)
        command = [sys.executable, "-m", "wireviz.wv_cli", "--format=s", str(sheet)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        path.write_bytes(sheet.with_suffix(".svg").read_bytes())
