"""The shipped circuits pass, and each check catches a mistake planted for it."""

import pytest

from hardware.tools import catalogue, checks, power, schematic
from hardware.tools.catalogue import resistor
from hardware.tools.circuit import Pin, design
from hardware.tools.wiring import lay_out
from yfj_device.drivers import ws2812
from yfj_device.layout import HEADER_PIN

HEADER = """
    3V3 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3V3 24  10 GND
    9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21
"""


def rewire(circuit, ref, **nets):
    part = circuit.parts[ref]
    changed = {pin.lstrip("_"): net for pin, net in nets.items()}
    circuit.parts[ref] = part._replace(nets={**part.nets, **changed})


def refit(circuit, ref, kind):
    circuit.parts[ref] = circuit.parts[ref]._replace(kind=kind)


def with_layout(circuit, **changes):
    return design(circuit.layout._replace(**changes))


def test_the_shipped_builds_have_no_faults(circuit):
    assert list(checks.all_faults(circuit, lay_out(circuit))) == []


def test_the_schematic_draws_the_circuit(circuit):
    assert list(checks.joins_match(circuit, schematic.draw(circuit).joins)) == []


def test_header_pins_are_where_a_pi_has_them():
    ours = {pin: str(number) for number, pin in HEADER_PIN.items()} | {27: "0", 28: "1"}
    ours |= {int(pin): rail for rail, pins in catalogue.PI_SUPPLY_PINS.items() for pin in pins}
    assert [ours[pin] for pin in range(1, 41)] == HEADER.split()


def test_two_buttons_on_one_pin(box8):
    planted = with_layout(box8, buttons={**box8.layout.buttons, "2": 4})
    assert list(checks.pins_match_layout(planted)) == [
        "GPIO4 goes to seat 1 button and seat 2 button, but the layout says seat 2 button"
    ]


def test_lamps_swapped_at_the_driver(box8):
    rewire(box8, "U2", _18="LAMP_2", _17="LAMP_1")
    assert list(checks.pins_match_layout(box8)) == [
        "GPIO12 goes to seat 2 lamp, but the layout says seat 1 lamp",
        "GPIO13 goes to seat 1 lamp, but the layout says seat 2 lamp",
    ]


def test_a_led_the_wrong_way_round(breadboard):
    rewire(breadboard, "D1", A="GND", K="LAMP_1")
    assert list(checks.pins_match_layout(breadboard)) == [
        "GPIO12 goes to nothing, but the layout says seat 1 lamp"
    ]


@pytest.mark.parametrize(
    ("ref", "nets", "fault"),
    [
        ("F1", {"_2": "GND"}, "F1 shorts VBUS to GND"),
        ("SW1", {"A": "GND", "B": "3V3"}, "SW1 shorts 3V3 to GND"),
        ("U1", {"_6": "RING_OUT"}, "RING_OUT is driven by U1.3 and U1.6"),
        ("A1", {"_7": "GPIO5"}, "GPIO5 is driven by GPIO4 and GPIO5"),
        ("A1", {"_7": "3V3"}, "3V3 is driven by the 3V3 rail and GPIO4"),
        ("R5", {"_2": "RING_IN"}, "RING_DIN goes to one pin only"),
    ],
)
def test_net_conflicts(box8, ref, nets, fault):
    rewire(box8, ref, **nets)
    assert fault in checks.net_conflicts(box8)


@pytest.mark.parametrize(
    ("ref", "nets", "fault"),
    [
        ("R101", {"_1": "5V"}, "5 V reaches GPIO4 through R201, R101"),
        ("DS1", {"VCC": "5V"}, "5 V reaches GPIO2 through DS1"),
        ("U1", {"_2": "RING_OUT", "_3": "GPIO10"}, "5 V reaches GPIO10 through U1"),
        ("SW1", {"LED-": "GPIO12"}, "5 V reaches GPIO12 through SW1"),
        ("SW1", {"B": "5V"}, "5 V reaches GPIO4 through R201, SW1"),
        ("A1", {"_7": "5V"}, "5 V reaches GPIO4 through a wire"),
    ],
)
def test_five_volts_on_a_gpio(box8, ref, nets, fault):
    rewire(box8, ref, **nets)
    assert fault in checks.five_volts_on_a_gpio(box8)


def test_a_lamp_draws_what_ohms_law_says(breadboard):
    assert checks.gpio_milliamps(breadboard)[12] == pytest.approx((3.3 - 1.8) / 350 * 1000)


def test_too_much_from_one_pin(breadboard):
    refit(breadboard, "R301", resistor(33))
    assert list(checks.gpio_current(breadboard)) == [
        "GPIO12 carries 28 mA, over the 16 mA of one pin"
    ]


def test_too_much_from_all_the_pins(breadboard):
    for seat in range(1, 5):
        refit(breadboard, f"R{300 + seat}", resistor(100))
    assert list(checks.gpio_current(breadboard)) == [
        "the GPIOs carry 59 mA, over the 50 mA of them all"
    ]


@pytest.mark.parametrize("build", ["box8", "breadboard"])
def test_a_lamp_and_the_buzzer_on_pins_that_boot_high(request, build):
    circuit = request.getfixturevalue(build)
    planted = with_layout(circuit, lamps={**circuit.layout.lamps, 1: 7}, buzzer=14)
    assert list(checks.on_at_boot(planted)) == [
        "seat 1 lamp is on GPIO7, which boots high",
        "buzzer is on GPIO14, which boots high",
    ]


def test_a_cap_that_the_supply_cannot_feed(box8):
    planted = with_layout(box8, ring=box8.layout.ring._replace(max_milliamps=1500))
    assert list(checks.power_budget(planted)) == [
        "2670 mA is over 80% of the fuse's 2500 mA",
        "2670 mA is over 80% of the supply's 3000 mA",
    ]


def test_a_budget_that_disagrees_with_the_cap(box8):
    raised = box8.layout._replace(ring=box8.layout.ring._replace(max_milliamps=600))
    assert list(checks.power_budget(box8._replace(layout=raised))) == [
        "the ring has 500 mA in the budget, but its cap is 600 mA"
    ]


def test_the_ring_moved_to_the_logic_rail(box8):
    rewire(box8, "DS2", _5V="3V3")
    assert list(checks.power_budget(box8)) == ["800 mA is too much for the Pi's 3.3 V rail"]


@pytest.mark.parametrize("circuit", ["box8", "box13"], indirect=True)
def test_the_driver_keeps_full_white_inside_the_budget(circuit):
    ring = circuit.layout.ring
    (budget,) = (load.peak for load in power.loads(circuit) if load.name == "ring")
    white = [(255, 255, 255)] * ring.pixels
    assert ws2812.milliamps(white) > budget
    assert 0.9 * budget < ws2812.milliamps(ws2812.capped(white, ring.max_milliamps)) <= budget


def test_five_volts_on_the_admin_socket(box8):
    rewire(box8, "J2", VBUS="5V")
    assert list(checks.admin_power(box8)) == [
        "J2.VBUS is connected, so the box and a laptop would feed each other"
    ]


@pytest.mark.parametrize(
    ("leg", "hole", "fault"),
    [
        (Pin("R4", "2"), "B+11", "5V and GND are joined"),
        (Pin("R5", "2"), "d9", "RING_DIN is broken between R5.2 and DS2.DIN"),
        (Pin("R4", "1"), "c11", "PB2.c11 is used 2 times"),
        (Pin("R4", "2"), "B-31", "PB2.B-31 is off the board"),
        (Pin("R4", "1"), "b15", "GPIO10 and unused U1.6 are joined"),
    ],
)
def test_a_leg_in_the_wrong_hole(box8, leg, hole, fault):
    wiring = lay_out(box8)
    wiring.legs[leg] = Pin("PB2", hole)
    assert fault in checks.wiring_faults(box8, wiring)


def test_no_wire_is_spare_but_the_doubled_supply_leads(circuit):
    wiring = lay_out(circuit)
    for wire in wiring.wires:
        rest = wiring._replace(wires=[other for other in wiring.wires if other != wire])
        if not list(checks.wiring_faults(circuit, rest)):
            assert wire.start in [Pin("A1", pin) for pin in ("2", "4", "6", "14")]


def test_a_line_missing_from_the_schematic(box8):
    joins = [join for join in schematic.draw(box8).joins if join[0] != Pin("Q1", "B")]
    assert list(checks.joins_match(box8, joins)) == ["BASE is broken between R1.2 and Q1.B"]
