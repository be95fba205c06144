"""The power budget, in milliamps from the 5 V supply."""

from typing import NamedTuple

from hardware.tools.circuit import Circuit

# A 10,000 mAh power bank is rated at its 3.7 V cells, and loses about 15% on the way to 5 V.
BANK_MILLIAMP_HOURS = 10_000 * 3.7 * 0.85 / 5


class Load(NamedTuple):
    name: str
    rail: str
    typical: int
    peak: int


def loads(circuit: Circuit) -> list[Load]:
    """The 3.3 V loads count in full, though the Pi's converter makes them smaller at 5 V."""
    found: dict[str, Load] = {}
    for part in circuit.parts.values():
        if draw := part.kind.draw:
            name = "lamps" if part.kind.family == "switch" else part.job
            so_far = found.get(name, Load(name, part.nets[draw.pin], 0, 0))
            found[name] = so_far._replace(
                typical=so_far.typical + draw.typical, peak=so_far.peak + draw.peak
            )
    return sorted(found.values(), key=lambda load: -load.peak)


def total(circuit: Circuit) -> Load:
    every = loads(circuit)
    return Load("total", "5V", sum(x.typical for x in every), sum(x.peak for x in every))


def bank_hours(milliamps: int) -> float:
    return BANK_MILLIAMP_HOURS / milliamps
