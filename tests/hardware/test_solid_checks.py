"""The enclosures pass, and each check catches a mistake planted for it."""

import functools

import pytest
import trimesh
from manifold3d import Manifold

from hardware.tools import HARDWARE, enclosure, parts_list
from hardware.tools import solid_checks as checks
from hardware.tools.enclosure import PRINTED, Shape, shape_of, solid
from yfj_device.layout import load_layout

SHAPES = {name: shape_of(load_layout(name)) for name in ("box8", "box13")}
SHAPES["five big buttons"] = Shape(seats=5, button=33, pixels=50)
BEDS = {"box8": 220, "box13": 300, "five big buttons": 235}
PETG = 1.27e-3  # grams in a cubic millimetre


@pytest.fixture(scope="module")
def built(need):
    need("openscad", "openscad fonts-liberation")
    return functools.cache(lambda name: enclosure.build(SHAPES[name]))


@pytest.fixture
def box(built):
    """box8, safe to spoil."""
    whole = built("box8")
    return whole._replace(placed=dict(whole.placed))


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("part", PRINTED)
def test_a_part_prints(built, name, part):
    mesh = built(name).on_bed[part]
    assert list(checks.leaks(part, mesh)) == []
    assert list(checks.off_the_bed(part, mesh, BEDS[name])) == []
    assert list(checks.needs_support(part, mesh)) == []


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize(
    "check",
    [checks.collisions, checks.open_to_the_sky, checks.unsupported_buttons, checks.hidden_pixels],
)
def test_the_box_goes_together(built, name, check):
    assert all(part.volume() > 100 for part in built(name).placed.values())
    assert list(check(built(name))) == []


@pytest.mark.parametrize("part", PRINTED)
def test_the_committed_file_is_the_part_that_was_checked(built, part):
    committed = trimesh.load_mesh(HARDWARE / "box8" / "print" / f"{part}.stl")
    assert list(checks.leaks(part, committed)) == []
    old, new = solid(committed), solid(built("box8").on_bed[part])
    # Lettering may differ a little with the version of the font.
    assert (old - new).volume() + (new - old).volume() < 0.005 * new.volume()


@pytest.mark.parametrize("name", parts_list.FILAMENT_GRAMS)
def test_the_parts_list_has_enough_filament(built, name):
    grams = PETG * sum(
        mesh.volume for part, mesh in built(name).on_bed.items() if part != "diffuser"
    )
    assert 0.9 < grams / parts_list.FILAMENT_GRAMS[name] <= 1


@pytest.mark.parametrize(
    ("shape", "complaint"),
    [
        (Shape(3, 30, 48), "seats must be from 4 to 13"),
        (Shape(8, 60, 48), "button must be from 24 to 33"),
        (Shape(8, 30, 50), "pixels must be a multiple of seats"),
        (Shape(8, 30, 40), "the ring is too small"),
    ],
)
def test_a_box_that_cannot_be_made_is_refused(built, tmp_path, shape, complaint):
    with pytest.raises(RuntimeError, match=complaint):
        enclosure.export(shape, "gauge", tmp_path)


def test_a_missing_face(box):
    mesh = box.on_bed["roof"]
    torn = trimesh.Trimesh(mesh.vertices, mesh.faces[1:])
    assert list(checks.leaks("roof", torn)) == ["roof is not watertight"]


def test_a_loose_piece(box):
    assert list(checks.leaks("roof", box.on_bed["clamps"])) == ["roof is in 2 pieces"]


def test_too_big_for_the_bed(built):
    assert list(checks.off_the_bed("deck", built("box13").on_bed["deck"], 220)) == [
        "deck is 280 mm across, too big for a 220 mm bed"
    ]


def test_a_part_above_the_bed(box):
    raised = box.on_bed["roof"].copy().apply_translation((0, 0, 1))
    assert list(checks.off_the_bed("roof", raised, 220)) == ["roof does not lie on the bed"]


@pytest.mark.parametrize(("part", "fault"), [("crown", "in mid-air"), ("roof", "overhangs")])
def test_a_part_printed_upside_down(box, part, fault):
    mesh = box.on_bed[part].copy().apply_scale((1, -1, -1))
    mesh.apply_translation((0, 0, -mesh.bounds[0, 2]))
    assert fault in " ".join(checks.needs_support(part, mesh))


@pytest.mark.parametrize(
    ("part", "move", "fault"),
    [
        ("pi", (0, 3, 0), "base and pi collide"),
        ("boards", (0, 0, 3), "roof and boards collide"),
        ("seat_buttons", (1, 0, 0), "deck and seat_buttons collide"),
        ("centre_buttons", (0, 3, 0), "centre_buttons and display collide"),
        ("display", (3, 0, 0), "crown and display collide"),
    ],
)
def test_a_part_out_of_place(box, part, move, fault):
    box.placed[part] = box.placed[part].translate(move)
    assert fault in " ".join(checks.collisions(box))


def test_the_roof_left_out(box):
    box.placed["roof"] = Manifold()
    assert "of the boards is under an opening" in " ".join(checks.open_to_the_sky(box))


def test_a_bracket_snapped_off(box):
    box.placed["base"] -= Manifold.cube((10, 12, 10)).translate((15, -92, 40))
    assert list(checks.unsupported_buttons(box)) == ["seat 1's button has no support on one side"]


def test_a_cup_stood_on_the_box(box):
    box.placed["cup"] = Manifold.cylinder(100, 30).translate((0, 0, 70))
    assert len(list(checks.hidden_pixels(box))) == 8
