import pytest

from tests.host.laptop import Cable, Laptop
from tests.sim.fixtures import browser, open_tab, sim, start  # noqa: F401


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Starts `yfj admin --web`, with a cable to a simulator's console."""
    # The page leaves a note under its port's name, which the next test's port may also have.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    parts = []

    def plugged(box):
        cable = Cable(tmp_path / "usb", box.console)
        parts.extend([cable.pull, (laptop := Laptop(tmp_path, cable)).close])
        cable.plug()
        return laptop

    yield plugged
    for close in reversed(parts):
        close()


@pytest.fixture
def host(open_tab, sim):  # noqa: F811
    return open_tab(sim, path="host/")


@pytest.fixture(params=["in the simulator", "over USB"])
def either_host(request, open_tab, sim, plug_in):  # noqa: F811
    return open_tab(plug_in(sim)) if request.param == "over USB" else open_tab(sim, path="host/")
