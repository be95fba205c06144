"""Photographs solids with POV-Ray."""

import math
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from font_roboto import RobotoMedium
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont

Vector = tuple[float, float, float]
FEET = 3.5  # millimetres between the table and the box


class Body(NamedTuple):
    solid: Manifold
    colour: str
    glow: float = 0


class Note(NamedTuple):
    words: str
    at: Vector
    offset: tuple[int, int]  # of the words from the point, in pixels


class Camera(NamedTuple):
    target: Vector
    bearing: float  # degrees round the box, anticlockwise from +x
    elevation: float
    span: float  # millimetres across the picture, at the target
    size: tuple[int, int]
    distance: float = 1100

    def axes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Unit vectors: to the right, up, and back towards the camera."""
        around, above = math.radians(self.bearing), math.radians(self.elevation)
        right = np.array([-math.sin(around), math.cos(around), 0])
        back = math.cos(above) * np.array([math.cos(around), math.sin(around), 0])
        back[2] = math.sin(above)
        return right, np.cross(back, right), back

    def pixel(self, point: Vector) -> tuple[float, float]:
        x, y, z = (axis @ np.subtract(point, self.target) for axis in self.axes())
        scale = self.size[0] / self.span * self.distance / (self.distance - z)
        return self.size[0] / 2 + x * scale, self.size[1] / 2 - y * scale


def photograph(camera: Camera, bodies: list[Body], notes: list[Note], path: Path) -> None:
    width, height = camera.size
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scene.pov").write_text(_studio(camera) + "".join(map(_mesh, bodies)))
        options = [f"+W{width}", f"+H{height}", "+A0.1", "+R2", "-D", "-J"]
        subprocess.run(
            ["povray", "scene.pov", *options], cwd=folder, check=True, capture_output=True
        )
        picture = Image.open(Path(folder, "scene.png")).convert("RGB")
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(RobotoMedium, 22)
    for note in notes:
        x, y = camera.pixel(note.at)
        end = x + note.offset[0], y + note.offset[1]
        pen.line([(x, y), end], "#e8590c", 3)
        pen.circle((x, y), 5, "#e8590c")
        anchor = "lm" if note.offset[0] > 0 else "rm" if note.offset[0] < 0 else "mm"
        left, top, right, bottom = pen.textbbox(end, note.words, font, anchor)
        pen.rounded_rectangle((left - 9, top - 7, right + 9, bottom + 7), 6, "white", "#e8590c", 2)
        pen.text(end, note.words, "#1b1f27", font, anchor)
    picture.save(path, optimize=True)


def _vector(values: Iterable[float]) -> str:
    return "<" + ",".join(f"{value:.5g}" for value in values) + ">"


def _studio(camera: Camera) -> str:
    right, up, back = camera.axes()
    eye = np.add(camera.target, back * camera.distance)
    wide = camera.span / camera.distance
    tall = wide * camera.size[1] / camera.size[0]
    key = eye - right * 700 + [0, 0, 1100]
    return f"""#version 3.7;
global_settings {{ assumed_gamma 1 }}
camera {{ location {_vector(eye)} direction {_vector(-back)}
         right {_vector(right * wide)} up {_vector(up * tall)} }}
light_source {{ {_vector(key)} rgb 0.72
                area_light x * 500, y * 500, 9, 9 adaptive 1 circular orient }}
light_source {{ {_vector(eye + right * 900 - up * 300)} rgb 0.33 shadowless }}
plane {{ z, {-FEET} pigment {{ rgb 1 }} finish {{ emission 0.42 diffuse 0.62 ambient 0 }} }}
"""


def _mesh(body: Body) -> str:
    mesh = body.solid.calculate_normals(16).to_mesh()
    points, faces = np.array(mesh.vert_properties), np.array(mesh.tri_verts)
    colour = _vector(channel / 255 for channel in bytes.fromhex(body.colour))
    return f"""mesh2 {{
vertex_vectors {{ {len(points)}, {",".join(map(_vector, points[:, :3]))} }}
normal_vectors {{ {len(points)}, {",".join(map(_vector, points[:, 3:6]))} }}
face_indices {{ {len(faces)}, {",".join(f"<{a},{b},{c}>" for a, b, c in faces)} }}
pigment {{ srgb {colour} }}
finish {{ ambient 0 emission {0.16 + body.glow} diffuse {0.95 - body.glow}
          specular 0.04 roughness 0.03 }}
}}
"""
