"""What a tab is told: how the box is built, and what its pins and buses are doing."""

import base64

from yfj_device.clock import SECOND, monotonic
from yfj_device.drivers.ring import along_strip
from yfj_device.sim.rig import Rig

_STALE = SECOND  # a note that ended longer ago than this is not worth hearing


class View:
    """One tab's knowledge of the box. However far it falls behind, it catches up in one message."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._told: dict[str, object] = {}
        self._heard = rig.notes[-1].number - 1

    def news(self) -> dict[str, object]:
        seen = self._look()
        news = {part: now for part, now in seen.items() if now != self._told.get(part)}
        self._told = seen
        if notes := self._notes():
            news["notes"] = notes
        return news

    def _look(self) -> dict[str, object]:
        rig, layout = self._rig, self._rig.layout
        pin = rig.pins.gpio
        seen: dict[str, object] = {
            "layout": {
                "seats": len(layout.seats),
                "pixels": layout.ring.pixels if layout.ring else 0,
                "display": layout.display and {"rotate": layout.display.rotate},
                "buzzer": layout.buzzer is not None,
            },
            "labels": {"names": dict(rig.labels.names), "clean": rig.labels.clean_language},
            "closed": [button for button, gpio in layout.buttons.items() if not pin(gpio).state],
            "lamps": {seat: float(pin(gpio).state) for seat, gpio in layout.lamps.items()},
        }
        if layout.ring:
            # Each pixel is drawn where the layout says that the builder put it.
            placed = zip(along_strip(layout.ring), rig.strip.pixels, strict=False)
            seen["ring"] = [pixel for _, pixel in sorted(placed)]
        if rig.panel:
            seen["panel"] = {
                "on": rig.panel.on,
                "contrast": rig.panel.contrast,
                "picture": base64.b64encode(rig.panel.picture()).decode(),
            }
        return seen

    def _notes(self) -> list[tuple[float, float, float]]:
        notes = [note for note in self._rig.notes.copy() if note.number > self._heard]
        if not notes:
            return []
        self._heard, now = notes[-1].number, monotonic()
        while len(notes) > 1 and notes[1].at < now - _STALE:
            del notes[0]
        return [(max(note.at, now - _STALE) / SECOND, note.hertz, note.duty) for note in notes]
