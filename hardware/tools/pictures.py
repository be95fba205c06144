"""Pictures of the enclosure, from the same solids that are printed and checked."""

import math
from collections.abc import Callable
from typing import NamedTuple

import trimesh
from manifold3d import CrossSection, Manifold

from hardware.tools.camera import Body, Camera, Note, Vector
from hardware.tools.enclosure import Enclosure, export, solid

SHELL, TRIM, PLAIN, WHITE, BLACK = "424b61", "2c3242", "8d97ad", "f4f5f7", "101216"
PINK, ICE, GREEN = "ff4fa3", "35b4ff", "3ee07a"


class Shot(NamedTuple):
    camera: Camera
    bodies: list[Body]
    notes: list[Note]


class Model:
    """The box in colour, layer by layer."""

    def __init__(self, enclosure: Enclosure, lamps: bool) -> None:
        self.enclosure, self.placed, self.lamps = enclosure, enclosure.placed, lamps
        self.seats = enclosure.shape.seats

    def prop(self, name: str) -> Manifold:
        folder = self.enclosure.folder
        export(self.enclosure.shape, name, folder, "props.scad")
        return solid(trimesh.load_mesh(folder / f"{name}.stl"))

    def bearing(self, seat: float) -> float:
        return -90 - 360 * (seat - 1) / self.seats

    def spot(self, seat: float, r: float, z: float) -> Vector:
        angle = math.radians(self.bearing(seat))
        return r * math.cos(angle), r * math.sin(angle), z

    def wedge(self, start: float, end: float) -> Manifold:
        corners = [(0.0, 0.0), self.spot(end, 400, 0)[:2], self.spot(start, 400, 0)[:2]]
        return CrossSection([corners]).extrude(200)

    def base(self, colour: str = SHELL) -> list[Body]:
        return [
            Body(self.placed["base"], colour),
            Body(self.prop("base_paint"), WHITE),
            Body(self.prop("pi_board"), "1f9d55"),
            Body(self.prop("pi_fittings"), "23262c"),
            Body(self.prop("bare_boards"), WHITE),
            Body(self.placed["sockets"], "2563c9"),
            Body(self.placed["piezo"], BLACK),
        ]

    def deck(self) -> list[Body]:
        caller, others = self.prop("seat_caps").split(self.wedge(0.5, 1.5))
        return [
            Body(self.placed["deck"], SHELL),
            Body(self.prop("deck_paint"), WHITE),
            Body(self.prop("seat_bodies"), "aab3c2"),
            Body(caller, "fff6c9", 0.8) if self.lamps else Body(caller, "dde1e8", 0.1),
            Body(others, "dde1e8", 0.1),
        ]

    def crown(self, colour: str = TRIM) -> list[Body]:
        caps = sorted(self.prop("colour_caps").decompose(), key=lambda cap: cap.bounding_box()[0])
        return [
            Body(self.placed["crown"], colour),
            Body(self.prop("crown_paint"), WHITE),
            Body(self.prop("bezels"), "1c1f26"),
            *map(Body, caps, ("f0312d", "ffd21f", "22c55e")),
            Body(self.placed["display"].translate((0, 0, -0.02)), BLACK),
            Body(self.placed["strip"], WHITE),
            Body(self.prop("leds"), "f7c948"),
        ]

    def in_play(self) -> list[Body]:
        """Seat 1 has called, seats 3 and 8 are frozen, and seat 5 is out."""
        ring, lit = self.placed["diffuser"], []
        arcs = ((0.5, 1.5, PINK), (2.5, 3.3, ICE), (7.5, 8, ICE), (5, 5.2, GREEN))
        for start, end, colour in arcs:
            arc, ring = ring.split(self.wedge(start, end))
            lit.append(Body(arc, colour, 0.7))
        return [
            *(*self.base(), *self.deck(), *self.crown(), *lit),
            Body(ring, "dfe4ec", 0.1),
            Body(self.placed["cover"], SHELL),
            Body(self.placed["pane"], BLACK),
            Body(self.prop("words"), "dff6ff", 0.8),
        ]


def _moved(bodies: list[Body], by: Vector) -> list[Body]:
    return [body._replace(solid=body.solid.translate(by)) for body in bodies]


def assembled(model: Model) -> Shot:
    r = model.placed["deck"].bounding_box()[3]
    coaster = Body(solid(model.enclosure.on_bed["coaster"]), SHELL)
    cup = [coaster, Body(model.prop("cup"), "e23b32"), Body(model.prop("drink"), "f2b632")]
    camera = Camera((55, 10, 27), -86, 42, 2 * r + 150, (1400, 900))
    return Shot(camera, model.in_play() + _moved(cup, (r + 62, 35, -3.5)), [])


def top(model: Model) -> Shot:
    return Shot(Camera((0, 0, 50), -90, 90, 236, (900, 900)), model.in_play(), [])


def back(model: Model) -> Shot:
    notes = [
        Note("power", model.spot(5.5, 107, 11), (0, 130)),
        Note("tie slots", model.spot(5.75, 107, 10), (0, 70)),
        Note("SD card cover", model.spot(4.5, 108, 11), (0, 75)),
        Note("admin", model.spot(3.5, 107, 11), (0, 120)),
    ]
    camera = Camera((0, 0, 10), model.bearing(4.5), 20, 255, (1100, 700))
    return Shot(camera, model.in_play(), notes)


def exploded(model: Model) -> Shot:
    placed = model.placed
    layers = [
        ("base, with the Pi and boards", 0, model.base("6b768f"), 104, 30),
        ("roof", 72, [Body(placed["roof"], PLAIN)], 50, 34),
        ("deck and seat buttons", 165, model.deck(), 105, 49),
        ("diffuser", 232, [Body(placed["diffuser"], "dfe4ec")], 65, 60),
        ("clamps", 280, [Body(placed["clamps"], PLAIN)], 38, 58),
        ("crown, with the strip round it", 330, model.crown(), 54, 60),
        ("pane", 380, [Body(placed["pane"], "bfe3f5")], 30, 69),
    ]
    bodies, notes = [], []
    for words, lift, layer, x, z in layers:
        bodies += _moved(layer, (0, 0, lift))
        notes.append(Note(words, (x, 0, z + lift), (round((125 - x) * 2.5), 0)))
    return Shot(Camera((66, 0, 210), -90, 27, 400, (1000, 1250), 2500), bodies, notes)


def inside(model: Model) -> Shot:
    def beside(along: float, across: float) -> Vector:
        out, left = model.spot(4.5, along, 0), model.spot(2.5, across, 0)
        return out[0] + left[0], out[1] + left[1], 10

    notes = [
        Note("A1, SD card to the wall", beside(90, 3), (0, -115)),
        Note("P1", beside(61, 32), (-30, 40)),
        Note("J2 admin", model.spot(3.5, 97, 10), (-60, -70)),
        Note("J1 power", model.spot(5.5, 97, 10), (60, -70)),
        Note("BZ1", model.spot(6.5, 99, 28), (50, -30)),
        Note("PB1 filter board", beside(-12, 31), (0, 36)),
        Note("PB2 driver board", beside(-12, -31), (0, 36)),
        Note("column 1 at this end", beside(31, -31), (0, 36)),
        Note("column 1 at this end", beside(31, 31), (0, 36)),
        Note("seat 1", model.spot(1, 105, 46), (0, 45)),
    ]
    camera = Camera((0, 0, 22), model.bearing(8.5), 72, 262, (1100, 1020))
    return Shot(camera, model.base(PLAIN), notes)


def crown(model: Model) -> Shot:
    face = model.placed["crown"].bounding_box()[5]
    bodies = [
        body._replace(solid=body.solid.translate((0, 0, -face)).rotate((0, 180, 0)))
        for body in (*model.crown(PLAIN), Body(model.placed["clamps"], SHELL))
    ]
    x, y, _ = model.spot(0.5, 52, 0)
    notes = [
        Note("slot: the strip starts here", (-x, y, 14), (0, 115)),
        Note("display, face down", (0, 11, 9), (-190, -170)),
        Note("clamp, on foam tape", (30, 25, 12), (30, -150)),
        Note("menu", (0, 42.5, 26), (0, -50)),
        Note("red", (24, -24, 28), (170, 110)),
        Note("green", (-24, -24, 28), (-170, 110)),
    ]
    return Shot(Camera((0, 0, 8), -90, 62, 170, (900, 740)), bodies, notes)


Shoot = Callable[[Model], Shot]
SHOTS: dict[str, dict[str, Shoot]] = {
    "box8": {
        "box8": assembled,
        **{f"box8-{shot.__name__}": shot for shot in (top, back, exploded, inside, crown)},
    },
    "box13": {"box13": assembled},
}
