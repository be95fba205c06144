"""The ring of pixels."""

from yfj_device.show.lamps import lamp_levels
from yfj_device.show.scene import Scene


def ring_pixels(
    scene: Scene, now: int, count: int
) -> tuple[list[tuple[int, int, int]], int | None]:
    """Drive values, clockwise from the start of seat 1's arc, and when they next change."""
    levels, change = lamp_levels(scene, now)
    values = [round(255 * level) for level in levels.values()]
    return [(values[i * len(values) // count],) * 3 for i in range(count)], change
