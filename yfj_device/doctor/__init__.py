"""`yfj doctor`: checks a real box, and gives the mend for each fault."""

from collections.abc import Iterator
from pathlib import Path

from yfj_device.doctor import installed, system, usb, wiring
from yfj_device.doctor.finding import Finding, fault, note, ok
from yfj_device.doctor.patient import Patient
from yfj_device.doctor.probe import Probe
from yfj_device.errors import BadInput
from yfj_device.layout import DEFAULT, SHIPPED, Layout, load_layout

_CHECKS = (
    ("game", system.service),
    ("libraries", system.libraries),
    ("GPIO", wiring.gpio),
    ("SPI", wiring.spi),
    ("display", wiring.i2c_display),
    ("USB", usb.gadget),
    ("permissions", system.permissions),
    ("storage", system.storage),
    ("supply", system.supply),
)


def doctor(layout: Layout | None, data: Path | None) -> int:
    """Prints the findings. The exit status is 1 if any is a fault."""
    return report(examine(Probe(), layout, data))


def examine(probe: Probe, layout: Layout | None, data: Path | None) -> Iterator[Finding]:
    board = probe.text(installed.MODEL)
    if not board.startswith("Raspberry Pi"):
        mend = "run this on the box; from here, try `yfj admin health`, or play with `yfj sim`"
        yield fault("board", "this computer is not a Raspberry Pi", mend)
        return
    if installed.supported_model(board):
        yield ok("board", board)
    else:
        yield fault("board", f"a {board} cannot be a box", "use a Zero 2 W, a Pi 4 or a Pi 5")

    try:
        layout = layout or _installed_layout(probe)
    except BadInput as error:
        yield fault("layout", str(error), "mend it, or run `sudo firmware/install.sh --layout L`")
        return
    yield ok("layout", f"{layout.name}, {len(layout.seats)} seats")

    box = Patient(probe, layout, str(data.resolve()) if data else installed.DATA)
    for part, check in _CHECKS:
        try:
            yield from check(box)
        except PermissionError:
            yield note(part, "could not be checked by this user", "run `sudo yfj doctor`")
        except OSError as error:
            yield fault(part, f"could not be checked: {error}", "see `sudo dmesg` for the cause")


def report(findings: Iterator[Finding]) -> int:
    faults = 0
    for finding in findings:
        faults += finding.verdict == "FAULT"
        print(f"{finding.verdict:<6} {finding.part:<12} {finding.what}")
        if finding.mend:
            print(f"{'':<19} -> {finding.mend}")
    print(f"\n{faults or 'No'} fault{'' if faults == 1 else 's'} found.")
    return 1 if faults else 0


def _installed_layout(probe: Probe) -> Layout:
    name = installed.layout_in(probe.text(installed.SETUP)) or DEFAULT
    return load_layout(name if name in SHIPPED else str(probe.path(name)))
