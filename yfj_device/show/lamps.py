"""The seat lamps."""

from yfj_device.show.scene import Scene


def lamp_levels(scene: Scene, now: int) -> tuple[dict[int, float], int | None]:
    """Every seat's level from 0 to 1, and when one next changes by itself."""
    table = scene.table
    levels = dict.fromkeys(scene.seats, 0.0)
    for seat in () if scene.closing else table.playing:
        calling = table.call is not None and table.call.caller == seat
        level = 1.0 if calling else 0.1 if seat in table.freezes else 0.3
        if seat in levels:
            levels[seat] = max(0.01, level * scene.settings.brightness)
    return levels, None
