import pytest

from tests.missing import skip_or_fail
from tests.vm import image
from tests.vm.box import RULES, Box
from tests.vm.machine import Machine

_figures = []


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    if lacking := image.lacking():
        skip_or_fail(lacking)
    card = tmp_path_factory.mktemp("card")
    image.build_card(card)
    machine = Machine(card)
    yield machine
    machine.cut_power()
    for partition in card.glob("*.img"):
        partition.unlink()


@pytest.fixture
def box(machine):
    """Switched on, in an empty lobby."""
    box = Box(machine)
    if not machine.is_on:
        machine.power_on()
    box.wait_until_up()
    box.clear_table()
    box.configure(RULES)
    return box


@pytest.fixture
def figure():
    """Notes a measurement, to be printed at the end."""
    return _figures.append


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    machine = getattr(item, "funcargs", {}).get("machine")
    if report.failed and machine and machine.is_on:
        _, journal = machine.attempt("journalctl --lines 60 --output short-monotonic")
        report.sections.append(("the guest's journal", journal))
    return report


def pytest_terminal_summary(terminalreporter):
    for line in _figures:
        terminalreporter.write_line(f"measured: {line}")
