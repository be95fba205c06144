from random import Random

import pytest
from luma.oled import device
from PIL import Image, ImageOps

from yfj_device.drivers import ws2812
from yfj_device.layout import CONTROLLERS
from yfj_device.sim.buses import Panel, Strip


def noise(seed):
    return Image.frombytes("1", (128, 64), Random(seed).randbytes(1024))


@pytest.fixture(params=CONTROLLERS)
def wired(request):
    """A panel, luma's driver for it, and what the panel showed at each change."""
    changes = []
    panel = Panel(request.param, lambda: changes.append(panel.picture()))
    oled = getattr(device, request.param)(panel)
    oled.persist = True
    changes.clear()
    return panel, oled, changes


def test_a_panel_shows_each_frame_and_reports_only_changes(wired):
    _, oled, changes = wired
    for seed in (1, 2):
        oled.display(noise(seed))
        assert changes[-1] == noise(seed).tobytes()
    changes.clear()
    oled.display(noise(2))
    assert changes == []


def test_a_panel_follows_power_and_contrast(wired):
    panel, oled, changes = wired
    assert panel.on
    oled.contrast(0xAE)  # as a command, this byte would switch it off
    oled.contrast(0xAE)
    assert (panel.on, panel.contrast, len(changes)) == (True, 0xAE, 1)
    oled.hide()
    assert (panel.on, len(changes)) == (False, 2)


def test_an_argument_may_come_in_a_later_write(wired):
    panel, _, _ = wired
    panel.command(0x81)
    panel.command(0xAE)
    assert (panel.on, panel.contrast) == (True, 0xAE)


def test_the_scan_directions_mirror_the_picture(wired):
    panel, oled, _ = wired
    oled.display(noise(1))
    panel.command(0xA0)
    assert panel.picture() == noise(1).tobytes()
    oled.display(noise(1))
    assert panel.picture() == ImageOps.mirror(noise(1)).tobytes()
    panel.command(0xC0)
    assert panel.picture() == noise(1).rotate(180).tobytes()


@pytest.mark.parametrize(("mode", "lit"), [(0, [(5, 8), (4, 16)]), (1, [(4, 16), (5, 8)])])
def test_a_window_fills_in_the_order_of_the_addressing_mode(mode, lit):
    panel = Panel("ssd1306")
    panel.command(0xA1, 0xC8, 0x20, mode, 0x21, 4, 5, 0x22, 1, 2)
    panel.data([0, 1, 2, 0])
    expected = Image.new("1", (128, 64))
    for row, (x, y) in enumerate(lit):
        expected.putpixel((x, y + row), 1)
    assert panel.picture() == expected.tobytes()


def test_the_wrong_driver_gives_the_wrong_picture():
    panel = Panel("sh1106")
    oled = device.ssd1306(panel)
    oled.display(noise(1))
    assert panel.picture() != noise(1).tobytes()


def test_a_strip_reads_every_level_of_every_colour():
    changes = []
    strip = Strip(lambda: changes.append(strip.pixels))
    pixels = [(level, 255 - level, level * 7 % 256) for level in range(256)]
    strip.writebytes2(ws2812.encode(pixels))
    strip.writebytes2(ws2812.encode(pixels))
    assert changes == [pixels]


def test_a_strip_takes_green_first_and_keeps_what_a_short_frame_leaves():
    strip = Strip()
    strip.writebytes2(ws2812.encode([(1, 2, 3), (4, 5, 6)]))
    strip.writebytes2(b"\xcc" * 4 + b"\x88" * 8)
    assert strip.pixels == [(0, 255, 0), (4, 5, 6)]
