import shutil

import pytest

from hardware.tools.circuit import design
from tests.missing import skip_or_fail
from yfj_device.layout import SHIPPED, load_layout


@pytest.fixture(params=SHIPPED)
def circuit(request):
    return design(load_layout(request.param))


@pytest.fixture
def box8():
    return design(load_layout("box8"))


@pytest.fixture
def breadboard():
    return design(load_layout("breadboard"))


@pytest.fixture(scope="session")
def need():
    def need(tool, package):
        if not shutil.which(tool):
            skip_or_fail(f"{tool} is missing; run: sudo apt install {package}")

    return need
