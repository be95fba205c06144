"""`yfj bench`: takes every measure that needs no peer, and prints it beside its target."""

import math
import os
import platform
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from yfj_device.bench.launch import measure
from yfj_device.bench.process import stolen_seconds
from yfj_device.bench.races import races_lost
from yfj_device.bench.soak import soak
from yfj_device.bench.timed_box import Figures
from yfj_device.clock import MS
from yfj_device.drivers.contact import HOLD
from yfj_device.settings.catalogue import Settings
from yfj_device.store.invented import invent_history, write_record

MIB = 1024 * 1024
TURNS = 10  # processes started, for each measure that is taken in turns
SLAMS_A_TURN = 8


class BenchRow(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        return f"{self.measure:<62}{self.figure:<24}{self.target:<18}{verdict}".rstrip()


def bench(scale: float) -> int:
    print(machine(), flush=True)
    quiet: Figures = {}
    for _ in range(max(1, round(TURNS * scale))):
        take_turn(quiet)
    for rows in (quiet_rows(quiet), other_rows(scale)):
        for row in rows:
            print(row, flush=True)
    return 0


def machine() -> str:
    about = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.split(":")[1].strip() for line in about if line.startswith(("model n", "Model"))]
    return (
        f"{models[-1] if models else platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}. This takes minutes."
    )


def take_turn(figures: Figures) -> None:
    with tempfile.TemporaryDirectory() as folder:
        first = measure("start_up", data=Path(folder))  # which has to make the record
        gather(figures, {f"first_{name}": samples for name, samples in first.items()})
        gather(figures, measure("start_up", data=Path(folder)) | measure("slams", SLAMS_A_TURN))


def gather(figures: Figures, more: Figures) -> None:
    for name, samples in more.items():
        figures.setdefault(name, []).extend(samples)


def ms(micros: float) -> str:
    if micros == math.inf:
        return "never"
    return f"{micros / MS:.{2 if micros < 10 * MS else 0}f} ms"


def quiet_rows(figures: Figures) -> Iterator[BenchRow]:
    middle = {name: median(samples) for name, samples in figures.items()}
    yield _under("Edge to lamp as a player gets it, median", middle["lamp"], 1.5 * MS)
    yield BenchRow("  with no allowance, less the filter", ms(middle["bare_lamp"] - HOLD))
    yield _frames("Edge to the finished frame, median and worst", figures["frame"])
    yield BenchRow("Start to a lobby that hears presses", ms(middle["ready"]))
    yield BenchRow("Start to the lobby on the display", ms(middle["drawn"]))
    first = f"{ms(middle['first_ready'])}, {ms(middle['first_drawn'])}"
    yield BenchRow("  the same two on a box's first start ever", first)
    yield BenchRow("Resident memory", f"{middle['resident'] / MIB:.1f} MiB")


def other_rows(scale: float) -> Iterator[BenchRow]:
    yield from _load_rows(round(1000 * scale))
    races = round(10_000 * scale)
    for allowance in (Settings().allowance, 5 * MS):
        lost = races_lost(races, allowance, lateness=allowance)
        name = f"Races misjudged, with an allowance of {allowance / MS:g} ms"
        yield BenchRow(name, f"{lost} of {races}", "none", lost == 0)
    yield from _idle_rows(30 * scale)
    yield from history_rows(round(30_000 * scale), round(3000 * scale), round(200 * scale))
    yield from _soak_rows(round(10_000 * scale))


def _load_rows(slams: int) -> Iterator[BenchRow]:
    stolen, loaded = stolen_seconds(), measure("loaded_slams", slams, flood=True)
    late = _percentile_99(loaded["lamp_from_schedule"])
    yield _under("Edge to lamp under load, 99th percentile", late, 5 * MS)
    yield _frames("  edge to the finished frame, median and worst", loaded["frame"])
    yield BenchRow("  console replies meanwhile", f"{loaded['flood_replies'][0] / MIB:.1f} MiB")
    # A worst case says little about the box if a virtual machine was kept waiting.
    yield BenchRow("  CPU time stolen by a hypervisor", f"{stolen_seconds() - stolen:.1f} s")


def _idle_rows(seconds: float) -> Iterator[BenchRow]:
    frozen = measure("freezes", 20)
    yield _under("Thaw against its deadline, worst of 8", max(map(abs, frozen["thaw"])), 5 * MS)
    share = frozen["cpu_frozen"][0]
    yield BenchRow("CPU with eight seats frozen", f"{share:.2%}", "under 3%", share < 0.03)
    saver = measure("saver", seconds)
    share, wakes = saver["cpu_saver"][0], saver["wake_ups"][0]
    yield BenchRow("CPU under the screen saver", f"{share:.3%}", "under 0.1%", share < 0.001)
    yield BenchRow("  wake-ups a second, on mocked pins", f"{wakes:.1f}", "under 20", wakes < 20)


def history_rows(rounds: int, names: int, slams: int) -> Iterator[BenchRow]:
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short"), Path(folder, "long")
        write_record(short, invent_history(rounds=20, names=8))
        write_record(long, invent_history(rounds, names))
        starts: tuple[Figures, Figures] = {}, {}
        for _ in range(max(1, slams // 20)):
            for figures, data in zip(starts, (short, long), strict=True):
                gather(figures, measure("start_up", data=data))
        busy = measure("slams_beside_a_host", slams, data=long)
    for moment, name in (("ready", "hearing presses"), ("drawn", "the display")):
        few, many = (median(figures[moment]) for figures in starts)
        row = f"Start to {name}, with 20 and {rounds} rounds stored"
        yield BenchRow(row, f"{ms(few)}, {ms(many)}", "flat", many < 1.2 * few)
    for kind, name in (("correction", "A correction"), ("page", "A page of history")):
        middle, worst = median(busy[kind]), max(busy[kind])
        row = f"{name}, median and worst of {len(busy[kind])}"
        yield BenchRow(row, f"{ms(middle)}, {ms(worst)}", "under 100 ms", worst < 100 * MS)
    late = _percentile_99(busy["lamp_from_schedule"])
    yield _under("  edge to lamp meanwhile, 99th percentile", late, 5 * MS)


def _soak_rows(rounds: int) -> Iterator[BenchRow]:
    with tempfile.TemporaryDirectory() as folder:
        first, *_, last = soak(rounds, Path(folder))
    # The margins allow for SQLite's page cache as it fills, and for a shared machine's noise.
    yield BenchRow(
        f"Memory after {first.rounds} and {last.rounds} rounds",
        f"{first.resident / MIB:.1f}, {last.resident / MIB:.1f} MiB",
        "flat",
        last.resident < first.resident + 2 * MIB,
    )
    yield BenchRow(
        "CPU a round, first and last tenth",
        f"{ms(first.cpu_a_round * 1e6)}, {ms(last.cpu_a_round * 1e6)}",
        "flat",
        last.cpu_a_round < 1.2 * first.cpu_a_round,
    )


def _under(name: str, micros: float, limit: float) -> BenchRow:
    return BenchRow(name, ms(micros), f"under {limit / MS:g} ms", micros < limit)


def _frames(name: str, delays: Sequence[float]) -> BenchRow:
    worst = max(delays)
    return BenchRow(name, f"{ms(median(delays))}, {ms(worst)}", "within 35 ms", worst <= 35 * MS)


def _percentile_99(samples: Sequence[float]) -> float:
    return sorted(samples)[math.ceil(0.99 * len(samples)) - 1]
