"""The buzzer."""

from typing import NamedTuple

from yfj_device.show.scene import Scene


class Tone(NamedTuple):
    hertz: int
    duty: float  # 0.5 is loudest


def tone(scene: Scene, now: int) -> tuple[Tone | None, int | None]:
    """What sounds now, and when that next changes by itself."""
    if scene.recent and not (scene.settings.mute or scene.closing):
        end = scene.recent[-1].at + 100_000
        if now < end:
            return Tone(2637, 0.5), end
    return None, None
