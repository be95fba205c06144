import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.installer import cmdline_txt, config_txt
from tests.firmware.fake_pi import BOARDS, STOCK
from yfj_device.errors import Unavailable
from yfj_device.layout import SHIPPED, DisplayWiring, load_layout

CONFIG = (STOCK / "config.txt").read_text()
CMDLINE = (STOCK / "cmdline.txt").read_text()
BOX8, BREADBOARD = load_layout("box8"), load_layout("breadboard")
SEES = {"Zero 2 W": {"pi0", "pi0w", "pi02"}, "Pi 4": {"pi4"}, "Pi 5": {"pi5"}}

every_model = pytest.mark.parametrize("model", BOARDS)


def obeyed(text, model):
    """The lines that a board acts on, worked out apart from the installer's own reading."""
    lines, heard = [], True
    for line in text.replace("\r\n", "\n").split("\n"):
        if line.startswith("["):
            heard = line.strip("[]") in {"all", *SEES[model]}
        elif heard and line and not line.startswith("#"):
            lines.append(line)
    return lines


def starting(prefix, lines):
    return [line for line in lines if line.startswith(prefix)]


def clashes(text, layout=BOX8, **included):
    return list(config_txt.clashes(text, "Zero 2 W", layout, lambda name: included.get(name, "")))


@every_model
@pytest.mark.parametrize("name", SHIPPED)
def test_stock_card_gets_what_the_layout_needs(model, name):
    layout = load_layout(name)
    text = config_txt.edited(CONFIG, model, layout)
    lines = obeyed(text, model)

    assert text.startswith(CONFIG)
    assert starting("dtoverlay=dwc2", lines) == ["dtoverlay=dwc2,dr_mode=peripheral"]
    assert {"dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"} <= set(lines)
    assert ("dtoverlay=spi0-0cs,no_miso" in lines) == (name != "breadboard")
    assert ("enable_uart=0" in lines) == (name != "breadboard")
    low, pulled_up = (line.split("=") for line in starting("gpio=", lines))
    assert (low[2], pulled_up[2]) == ("op,dl", "ip,pu")
    assert set(map(int, low[1].split(","))) == {*layout.lamps.values(), layout.buzzer}
    assert set(map(int, pulled_up[1].split(","))) == set(layout.buttons.values())
    assert max(map(len, text.splitlines())) <= 98  # the firmware cuts longer lines
    assert clashes(text, layout) == []


@every_model
@pytest.mark.parametrize("made_on", BOARDS)
def test_each_board_gets_its_own_steady_clock_wherever_the_card_was_made(made_on, model):
    expected = {
        "Zero 2 W": ["core_freq=250", "core_freq_min=250"],
        "Pi 4": ["core_freq=500", "core_freq_min=500"],
        "Pi 5": [],
    }
    lines = obeyed(config_txt.edited(CONFIG, made_on, BOX8), model)
    assert starting("core_freq", lines) == expected[model]


def test_clock_is_left_alone_without_a_ring():
    lines = obeyed(config_txt.edited(CONFIG + "core_freq=400\n", "Pi 4", BREADBOARD), "Pi 4")
    assert starting("core_freq", lines) == ["core_freq=400"]


@pytest.mark.parametrize(("bus", "overlay"), [(0, "spi0-1cs,no_miso"), (1, "spi1-1cs")])
def test_spi_display_gets_its_bus_and_no_i2c(bus, overlay):
    layout = BREADBOARD._replace(display=DisplayWiring("ssd1309", "spi", spi=bus, dc=24))
    lines = obeyed(config_txt.edited(CONFIG, "Pi 4", layout), "Pi 4")
    assert starting("dtoverlay=spi", lines) == [f"dtoverlay={overlay}"]
    assert starting("dtparam=i2c", lines) == []


@every_model
@pytest.mark.parametrize("ending", ["[cm5]\n", "[none]\n", "[EDID=DEL-U2422H]\n", "[cm4]\nx=1"])
def test_block_is_obeyed_whatever_section_the_file_ends_in(model, ending):
    lines = obeyed(config_txt.edited(CONFIG + ending, model, BOX8), model)
    assert "dtoverlay=dwc2,dr_mode=peripheral" in lines


@every_model
@pytest.mark.parametrize(
    "rival",
    [
        "dtoverlay=dwc2,dr_mode=host",
        "dtoverlay=dwc2",
        "otg_mode=1",
        "dtparam=spi=on",
        "dtparam=audio=on,spi",
        "dtoverlay=spi0-2cs",
        "dtoverlay=spi1-3cs",
        "enable_uart=1",
        "dtparam=uart0=on",
        "dtoverlay=uart0-pi5",
        "core_freq=400",
    ],
)
def test_rival_line_is_switched_off_and_comes_back(model, rival):
    before = f"{CONFIG}{rival}\n"
    after = config_txt.edited(before, model, BOX8)
    assert obeyed(after, model) == obeyed(config_txt.edited(CONFIG, model, BOX8), model)
    assert config_txt.restored(after) == before


def test_only_this_models_sections_are_touched():
    before = "[pi4]\notg_mode=1\n[pi0]\notg_mode=1\n[none]\notg_mode=1\n"
    assert config_txt.edited(before, "Zero 2 W", BOX8).startswith(
        "[pi4]\notg_mode=1\n[pi0]\n#yfj-off# otg_mode=1\n[none]\notg_mode=1\n"
    )


def test_changing_layout_gives_back_what_the_new_one_does_not_need():
    before = CONFIG + "enable_uart=1\n"
    after = config_txt.edited(config_txt.edited(before, "Pi 4", BOX8), "Pi 4", BREADBOARD)
    assert after == config_txt.edited(before, "Pi 4", BREADBOARD)
    assert starting("enable_uart", obeyed(after, "Pi 4")) == ["enable_uart=1"]


@pytest.mark.parametrize("ending", ["", "[cm4]\n"])
def test_line_added_below_the_block_stays_in_force(ending):
    text = config_txt.edited(CONFIG + ending, "Pi 5", BOX8) + "disable_splash=1\n"
    assert "disable_splash=1" in obeyed(text, "Pi 5")
    assert "disable_splash=1" in obeyed(config_txt.edited(text, "Pi 5", BOX8), "Pi 5")
    assert "disable_splash=1" in obeyed(config_txt.restored(text), "Pi 5")


def test_windows_line_endings_are_kept():
    before = (CONFIG + "otg_mode=1\n").replace("\n", "\r\n")
    after = config_txt.edited(before, "Pi 4", BOX8)
    assert after.count("\n") == after.count("\r\n")
    assert "otg_mode=1" not in obeyed(after, "Pi 4")
    assert config_txt.restored(after) == before


@pytest.mark.parametrize("lost", [config_txt.BEGIN, config_txt.END])
def test_half_a_block_is_refused(lost):
    with pytest.raises(Unavailable, match=r"line \d+.*delete what is left"):
        config_txt.restored(config_txt.edited(CONFIG, "Pi 4", BOX8).replace(lost, ""))


LINES = [
    *CONFIG.splitlines(),
    "[none]",
    "[pi4]",
    "[pi0]",
    "dtparam=spi=on",
    " enable_uart=1",
    "é\f",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES)), st.sampled_from(SHIPPED), st.sampled_from(list(BOARDS)))
def test_edits_can_be_repeated_and_taken_back(lines, name, model):
    before, layout = "".join(f"{line}\n" for line in lines), load_layout(name)
    after = config_txt.edited(before, model, layout)
    assert config_txt.edited(after, model, layout) == after
    assert config_txt.restored(after) == before


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("dtoverlay=w1-gpio", "GPIO 4, which buttons.1 needs"),
        ("dtoverlay=gpio-shutdown", "GPIO 3, which display I2C SCL needs"),
        ("dtoverlay=gpio-fan,gpiopin=14,temp=60000", "GPIO 14, which display.reset needs"),
        ("dtparam=i2s=on", "GPIO 18, which buzzer.pin needs"),
    ],
)
def test_add_on_that_takes_a_pin_is_named(line, named):
    text = config_txt.edited(CONFIG, "Zero 2 W", BOX8) + line
    [message] = clashes(text)
    assert message.startswith(f"config.txt line {len(text.splitlines())}: {line} takes {named}")


def test_add_on_elsewhere_is_no_clash():
    assert clashes(CONFIG + "dtoverlay=w1-gpio,gpiopin=26\n", BREADBOARD) == []
    assert clashes(CONFIG + "[pi4]\ndtoverlay=w1-gpio\n") == []


def test_included_files_are_read_once():
    assert clashes(CONFIG + "include mine\n", mine="include mine\ndtoverlay=dwc2\n") == [
        "mine line 2: dtoverlay=dwc2 undoes the box's own setting; remove the line"
    ]


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_serial_console_leaves_the_pins_and_the_line_stays_one_line(ending):
    after = cmdline_txt.edited(CMDLINE + ending, needs_uart_pins=True, read_only=False)
    assert after == CMDLINE.removeprefix("console=serial0,115200 ") + ending
    assert cmdline_txt.restored(after, CMDLINE) == CMDLINE + ending


def test_serial_console_stays_when_its_pins_are_free_but_never_on_the_usb_port():
    before = f"{CMDLINE} console=ttyGS0,115200"
    assert cmdline_txt.edited(before, needs_uart_pins=False, read_only=False) == CMDLINE


def test_restoring_keeps_later_changes():
    later = ' cfg80211.ieee80211_regdom=GB dyndbg="file  a.c +p"'
    after = cmdline_txt.edited(CMDLINE, needs_uart_pins=True, read_only=True) + later
    assert cmdline_txt.restored(after, CMDLINE) == CMDLINE + later


def test_overlay_replaces_the_one_that_would_swallow_other_partitions():
    after = cmdline_txt.edited(f"overlayroot=tmpfs {CMDLINE}", False, read_only=True)
    assert after == f"overlayroot=tmpfs:recurse=0 {CMDLINE}"
