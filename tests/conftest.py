import compileall
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import yfj_device
from tests.live_box import LiveBox

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart():
    """Hundreds of tests start the program. Under PYTHONDONTWRITEBYTECODE, each would compile it."""
    compileall.compile_dir(Path(yfj_device.__file__).parent, quiet=2)


def pytest_xdist_auto_num_workers():
    """One more than the cores, because many tests wait at a real table's pace."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """Files with slow tests go first, so that no core is left with one at the end."""
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow)


@pytest.fixture
def make_box():
    boxes = []

    def make(*args, **options):
        boxes.append(LiveBox(*args, **options))
        return boxes[-1]

    yield make
    for live in boxes:
        live.box.close()
        live.box.store.close()


@pytest.fixture
def table(make_box):
    return make_box()
