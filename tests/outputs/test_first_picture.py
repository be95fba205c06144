"""The console's port waits for the first picture, but not for a display that is stuck."""

import contextlib
import signal
import sys
import threading

import pytest

from yfj_device.admin.console import line
from yfj_device.appliance.run import play
from yfj_device.box import Box, loop
from yfj_device.drivers.hardware import Hardware
from yfj_device.drivers.mock_pins import MockPins
from yfj_device.layout import load_layout
from yfj_device.sim.buses import Panel
from yfj_device.store.base import Store


@pytest.mark.parametrize("stuck", [False, True])
def test_the_port_is_opened_after_the_first_picture_or_without_it(stuck, monkeypatch):
    panel, freed, happened = Panel("ssd1309"), threading.Event(), []

    def open_display(wiring):
        freed.wait(30 if stuck else 0.1)
        return panel

    @contextlib.contextmanager
    def serial_console(control, tty):
        happened.append((tty, "lit" if panel.on else "dark"))
        freed.set()
        box.stop()
        yield
        happened.append("closed")

    monkeypatch.setattr(line, "serial_console", serial_console)
    monkeypatch.setattr(loop, "_SHOW_SECONDS", 0.01 if stuck else 30)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    box = Box(load_layout("box8"), Hardware(MockPins(), open_display, None), Store())
    play(box, "/dev/ttyGS0")
    assert happened == [("/dev/ttyGS0", "dark" if stuck else "lit"), "closed"]
