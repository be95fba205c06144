"""Electrical checks. Each yields a sentence for every fault that it finds."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from hardware.tools import power
from hardware.tools.catalogue import PI_SUPPLY_PINS
from hardware.tools.circuit import PI, RAILS, Circuit, Pin, gpio, purposes
from hardware.tools.wiring import Wiring, copper, row_and_column
from yfj_device.layout import BOOTS_HIGH, HEADER_PIN

PIN_LIMIT, GPIO_LIMIT, LOGIC_RAIL_LIMIT = 16, 50, 500  # milliamps
HEADROOM = 0.8  # of a supply's or a fuse's rating
PIN_OHMS = 20  # a GPIO's own, so that a dead short gives a number
WEAK_PULL_UP = 0.1  # milliamps through a Pi's strongest internal pull-up


class Route(NamedTuple):
    """A way from a net to a rail."""

    rail: str
    ohms: float
    volts: float
    parts: tuple[str, ...]


def routes(circuit: Circuit, net: str, outward: bool, seen: tuple[str, ...] = ()) -> list[Route]:
    """Where current could go from a net, or come to it from, with every switch closed."""
    if net in RAILS:
        return [Route(net, 0, 0, ())]
    found = []
    for ref, part in circuit.parts.items():
        for path in part.kind.paths:
            ends = part.nets.get(path.start), part.nets.get(path.end)
            ways = [ends if outward else ends[::-1]]
            if not path.volts:
                ways.append(ways[0][::-1])
            for here, there in ways:
                if here == net and there and there not in seen:
                    found += [
                        Route(r.rail, r.ohms + path.ohms, r.volts + path.volts, (ref, *r.parts))
                        for r in routes(circuit, there, outward, (*seen, net))
                    ]
    return found


def _header(circuit: Circuit) -> dict[int, str]:
    """The net on each GPIO that has one."""
    nets = circuit.parts[PI].nets
    return {number: nets[str(pin)] for number, pin in HEADER_PIN.items() if str(pin) in nets}


def _outputs_reached(circuit: Circuit, net: str) -> set[str]:
    """The lamps and buzzer that a high level on a net turns on."""
    lit, refs = set(), {ref for route in routes(circuit, net, True) for ref in route.parts}
    switched = set()
    for ref in refs:
        part = circuit.parts[ref]
        if part.kind.family == "led":
            lit.add(f"{part.job} lamp")
        elif part.kind.family == "transistor":
            switched.add(part.nets["C"])
        elif part.job == "lamp driver":
            inputs = [int(pin) for pin, on in part.nets.items() if on == net]
            switched |= {part.nets[str(19 - pin)] for pin in inputs}
    for part in circuit.parts.values():
        if part.nets.get("LED-") in switched:
            lit.add(f"{part.job} lamp")
        if part.kind.family == "piezo" and switched & set(part.nets.values()):
            lit.add("buzzer")
    return lit


def pins_match_layout(circuit: Circuit) -> Iterator[str]:
    """Traces each GPIO through the circuit, and compares what it finds with the layout."""
    meant = purposes(circuit.layout)
    header = _header(circuit)
    for number in sorted(meant.keys() | header.keys()):
        net = header.get(number, "nothing")
        found = _outputs_reached(circuit, net)
        for route in routes(circuit, net, True):
            passed = [circuit.parts[ref] for ref in route.parts]
            found |= {f"{part.job} button" for part in passed if part.kind.family == "switch"}
        for part in circuit.parts.values():
            if part.job == "display":
                found |= {f"display {pin}" for pin, on in part.nets.items() if on == net}
            elif part.job == "level shifter" and part.nets.get("2") == net:
                found.add("ring data")
        if found != {wanted := meant.get(number, "nothing")}:
            reached = " and ".join(sorted(found)) or "nothing"
            yield f"{gpio(number)} goes to {reached}, but the layout says {wanted}"


def net_conflicts(circuit: Circuit) -> Iterator[str]:
    sources = defaultdict(list, {rail: [f"the {rail} rail"] for rail in RAILS})
    for number, net in _header(circuit).items():
        sources[net].append(gpio(number))
    for ref, part in circuit.parts.items():
        for path in part.kind.paths:
            start, end = part.nets.get(path.start, ""), part.nets.get(path.end, "")
            if path.drives and end:
                sources[end].append(f"{ref}.{path.end}")
            if not path.ohms and RAILS.get(start, 0) > RAILS.get(end, 99) + path.volts:
                yield f"{ref} shorts {start} to {end}"
            if not path.ohms and not path.volts and RAILS.get(end, 0) > RAILS.get(start, 99):
                yield f"{ref} shorts {end} to {start}"
    for net, names in sources.items():
        if len(names) > 1:
            yield f"{net} is driven by {' and '.join(names)}"
    for net, count in Counter(circuit.nets().values()).items():
        if count == 1:
            yield f"{net} goes to one pin only"


def five_volts_on_a_gpio(circuit: Circuit) -> Iterator[str]:
    for number, net in _header(circuit).items():
        for route in routes(circuit, net, False):
            if RAILS[route.rail] > RAILS["3V3"]:
                yield f"5 V reaches {gpio(number)} through {', '.join(route.parts) or 'a wire'}"


def gpio_milliamps(circuit: Circuit) -> dict[int, float]:
    """An upper bound for each pin: routes that share a resistor are each counted in full."""
    inputs, drawn = set(circuit.layout.buttons.values()), {}
    for number, net in _header(circuit).items():
        high = sum(
            max(0, 3.3 - RAILS[route.rail] - route.volts) / (route.ohms + PIN_OHMS)
            for route in routes(circuit, net, True)
        )
        low = sum(
            max(0, RAILS[route.rail] - route.volts) / (route.ohms + PIN_OHMS)
            for route in routes(circuit, net, False)
        )
        drawn[number] = WEAK_PULL_UP if number in inputs else 1000 * max(high, low)
    return drawn


def gpio_current(circuit: Circuit) -> Iterator[str]:
    drawn = gpio_milliamps(circuit)
    for number, milliamps in drawn.items():
        if milliamps > PIN_LIMIT:
            yield f"{gpio(number)} carries {milliamps:.0f} mA, over the {PIN_LIMIT} mA of one pin"
    if (together := sum(drawn.values())) > GPIO_LIMIT:
        yield f"the GPIOs carry {together:.0f} mA, over the {GPIO_LIMIT} mA of them all"


def on_at_boot(circuit: Circuit) -> Iterator[str]:
    for number, net in _header(circuit).items():
        if number in BOOTS_HIGH:
            for output in sorted(_outputs_reached(circuit, net)):
                yield f"{output} is on {gpio(number)}, which boots high"


def power_budget(circuit: Circuit) -> Iterator[str]:
    loads, peak = power.loads(circuit), power.total(circuit).peak
    ring = circuit.layout.ring
    allowed = sum(load.peak for load in loads if load.name == "ring")
    if ring and allowed != ring.max_milliamps:
        yield f"the ring has {allowed} mA in the budget, but its cap is {ring.max_milliamps} mA"
    for part in circuit.parts.values():
        if part.kind.rating and peak > HEADROOM * part.kind.rating:
            yield f"{peak} mA is over {HEADROOM:.0%} of the {part.job}'s {part.kind.rating} mA"
    if (logic := sum(load.peak for load in loads if load.rail == "3V3")) > LOGIC_RAIL_LIMIT:
        yield f"{logic} mA is too much for the Pi's 3.3 V rail"


def admin_power(circuit: Circuit) -> Iterator[str]:
    for ref, part in circuit.parts.items():
        if part.job.startswith("admin") and "VBUS" in part.nets:
            yield f"{ref}.VBUS is connected, so the box and a laptop would feed each other"


def joins_match(circuit: Circuit, joins: Iterable[tuple[Hashable, Hashable]]) -> Iterator[str]:
    """Whether a drawing or a wire list connects the pins as the circuit does, and no others."""
    leader: dict[Hashable, Hashable] = {}

    def group(node: Hashable) -> Hashable:
        while leader.setdefault(node, node) != node:
            node = leader[node]
        return node

    for a, b in joins:
        leader[group(a)] = group(b)
    groups_of: dict[str, dict[Hashable, Pin]] = defaultdict(dict)
    nets_of: dict[Hashable, set[str]] = defaultdict(set)
    for ref, part in circuit.parts.items():
        for name in part.kind.pins:
            pin = Pin(ref, name)
            net = part.nets.get(name, f"unused {pin}")
            groups_of[net].setdefault(group(pin), pin)
            nets_of[group(pin)].add(net)
    for net, groups in groups_of.items():
        if len(groups) > 1:
            yield f"{net} is broken between {' and '.join(map(str, groups.values()))}"
    for nets in nets_of.values():
        if len(nets) > 1:
            yield f"{' and '.join(sorted(nets))} are joined"


def wiring_faults(circuit: Circuit, wiring: Wiring) -> Iterator[str]:
    ends = [end for wire in wiring.wires for end in (wire.start, wire.end)]
    for end, count in Counter([*ends, *wiring.legs.values()]).items():
        board = wiring.boards.get(end.ref)
        if count > 1 and (board or end.ref == PI):
            yield f"{end} is used {count} times"
        if board and not 1 <= row_and_column(end.name)[1] <= board.columns:
            yield f"{end} is off the board"
    joins = [(wire.start, wire.end) for wire in wiring.wires] + list(wiring.legs.items())
    joins += [(end, copper(end)) for pair in joins for end in pair if end.ref in wiring.boards]
    for first, *others in PI_SUPPLY_PINS.values():
        joins += [(Pin(PI, first), Pin(PI, other)) for other in others]
    if "P1" in circuit.parts:
        joins.append((Pin("P1", "GND"), Pin(PI, "6")))  # through the Pi's USB socket
    yield from joins_match(circuit, joins)


def all_faults(circuit: Circuit, wiring: Wiring) -> Iterator[str]:
    for check in (
        pins_match_layout,
        net_conflicts,
        five_volts_on_a_gpio,
        gpio_current,
        on_at_boot,
        power_budget,
        admin_power,
    ):
        yield from check(circuit)
    yield from wiring_faults(circuit, wiring)
