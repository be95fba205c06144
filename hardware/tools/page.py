"""Each build's own page: its cost, power budget, drawings and list of wires."""

from collections import defaultdict
from collections.abc import Iterable

from hardware.tools import checks, harness, parts_list, power
from hardware.tools.circuit import PI, Circuit, Pin, purposes
from hardware.tools.wiring import Wiring
from yfj_device.layout import HEADER_PIN, PIXEL_IDLE_MILLIAMPS, PIXEL_MILLIAMPS

SHEETS = {
    "pi": "Pi to boards and display",
    "seats": "Seat buttons",
    "crown": "Centre buttons and ring",
    "base": "Sockets and buzzer",
}


def write(circuit: Circuit, wiring: Wiring) -> str:
    name, sheets = circuit.layout.name, harness.sheets(circuit, wiring)
    price = sum(line.price for line in parts_list.lines(circuit, wiring))
    sections = [
        f"# {name}",
        "`make hardware` writes this page from"
        f" [{name}.toml](../../yfj_device/layouts/{name}.toml)."
        " The [build guide](../../docs/build.md) gives the order of work.",
        f"[parts.csv](parts.csv) comes to about **US${price:.0f}**, at estimated prices for the"
        " quantities used, without postage or tax.",
        "## Power",
        *_power(circuit),
        "## Schematic",
        "![Schematic](schematic.svg)",
        "## Boards",
        "![Where each leg and wire goes](boards.svg)",
        _table(("Part", "Value", "Board", "Holes, in pin order"), _placings(circuit, wiring)),
        *(f"Links on {ref}: {_links(wiring, ref)}." for ref in _linked(wiring)),
        "## Wires",
        "A board's pin is a hole: `c12` is row c, column 12, and `T+3` is the top + rail at column"
        " 3. The colours only match the pictures; any will do.",
    ]
    for sheet, title in SHEETS.items():
        if sheet in sheets:
            rows = (
                (
                    _end(circuit, w.start),
                    _end(circuit, w.end),
                    w.colour,
                    harness.GAUGES[w.stock],
                    w.cm,
                )
                for w in sheets[sheet]
            )
            sections += [f"### {title}", f"![{title}](wiring-{sheet}.svg)"]
            sections.append(_table(("From", "To", "Colour", "Wire", "cm"), rows))
    return "\n\n".join(sections) + "\n"


def _table(head: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    every = [head, ("---",) * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in every)


def _power(circuit: Circuit) -> list[str]:
    total, drawn = power.total(circuit), checks.gpio_milliamps(circuit)
    rows = [(x.name, x.typical, x.peak) for x in (*power.loads(circuit), total)]
    found = [
        _table(("Load", "In play, mA", "Peak, mA"), rows),
        f"Use a **{circuit.parts['PS1'].kind.value}** supply. A 10,000 mAh power bank lasts about"
        f" **{power.bank_hours(total.typical):.0f} hours** in play, and"
        f" {power.bank_hours(total.peak):.1f} at the peak. These are calculated, not measured:"
        " [the method](../README.md#power).",
        f"The busiest GPIO carries {max(drawn.values()):.1f} mA of the {checks.PIN_LIMIT} allowed,"
        f" and all of them together {sum(drawn.values()):.0f} mA of {checks.GPIO_LIMIT}.",
    ]
    if ring := circuit.layout.ring:
        white = ring.pixels * (PIXEL_MILLIAMPS + PIXEL_IDLE_MILLIAMPS)
        found.append(
            f"The ring's peak is the software's cap, `ring.max_milliamps`. Other software could"
            f" draw {white / 1000:.1f} A from it at full white, which this circuit is not made for."
        )
    return found


def _placings(circuit: Circuit, wiring: Wiring) -> list[tuple[str, ...]]:
    legs = defaultdict(list)
    for leg, hole in wiring.legs.items():
        legs[leg.ref, hole.ref].append(
            hole.name if leg.name.isdecimal() else f"{leg.name} in {hole.name}"
        )
    return [
        (ref, circuit.parts[ref].kind.value, board, ", ".join(holes))
        for (ref, board), holes in legs.items()
    ]


def _linked(wiring: Wiring) -> list[str]:
    return sorted({wire.start.ref for wire in wiring.wires if wire.stock == "link"})


def _links(wiring: Wiring, ref: str) -> str:
    links = [wire for wire in wiring.wires if wire.stock == "link" and wire.start.ref == ref]
    return ", ".join(f"{wire.start.name} to {wire.end.name}" for wire in links)


def _end(circuit: Circuit, end: Pin) -> str:
    part = circuit.parts.get(end.ref)
    if not part:
        return f"{end.ref} {end.name}"
    if end.ref != PI:
        return f"{end.ref} {end.name} ({part.job})"
    jobs = {str(HEADER_PIN[n]): f", {job}" for n, job in purposes(circuit.layout).items()}
    return f"Pi pin {end.name} ({part.nets[end.name]}{jobs.get(end.name, '')})"
