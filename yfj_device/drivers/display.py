"""The OLED, through luma."""

from collections.abc import Callable, Sequence
from typing import Any

from yfj_device.clock import SECOND, earliest
from yfj_device.drivers.hardware import DisplayBus
from yfj_device.game.table import Phase
from yfj_device.layout import DisplayWiring
from yfj_device.show.scene import Scene

# A panel that was unplugged between two frames comes back blank, and no bus can tell us.
REFRESH = 5 * SECOND
_DISPLAY_OFF = 0xAE


class _Lead:
    """Stands between luma and the bus, so that one luma device outlives any number of replugs."""

    def __init__(self) -> None:
        self.bus: DisplayBus | None = None
        self.set_up: tuple[int, ...] = ()  # luma's first command, which prepares the panel

    def command(self, *command: int) -> None:
        self.set_up = self.set_up or tuple(command)
        if self.bus:
            self.bus.command(*command)

    def data(self, data: Sequence[int]) -> None:
        if self.bus:
            self.bus.data(data)

    def cleanup(self) -> None:
        """luma's exit hook calls this, but `Display.close` has seen to it."""


def switch_off(bus: DisplayBus) -> None:
    try:
        bus.command(_DISPLAY_OFF)
    finally:
        bus.cleanup()


class Display:
    def __init__(
        self, wiring: DisplayWiring, open_bus: Callable[[DisplayWiring], DisplayBus]
    ) -> None:
        self._wiring, self._open_bus = wiring, open_bus
        self._lead = _Lead()
        self._device: Any = None
        self._shown: tuple[bytes, bool] | None = None
        self._contrast = -1
        self._refresh_at = 0
        self._rehearsed: object = None

    def update(self, scene: Scene, now: int) -> int | None:
        self._connect()
        # Imported here, on the display's thread, so that the lobby does not wait for Pillow.
        from yfj_device.show.screen import frame, rehearse

        image, due = frame(scene, now)
        upside_down = scene.settings.upside_down != (self._wiring.rotate == 180)
        contrast = round(255 * scene.settings.brightness)
        refresh = now >= self._refresh_at or contrast != self._contrast
        if refresh:
            self._device.command(*self._lead.set_up[1:])  # all but its opening "display off"
            self._device.contrast(contrast)
        if (picture := (image.tobytes(), upside_down)) != self._shown or refresh:
            self._device.display(image.rotate(180) if upside_down else image)
            self._shown = picture
        if refresh:
            self._device.show()
            self._contrast, self._refresh_at = contrast, now + REFRESH
        cast = (scene.table.players, scene.names, scene.settings)
        if scene.table.phase in (Phase.COUNTDOWN, Phase.PLAY) and cast != self._rehearsed:
            self._rehearsed = cast
            rehearse(scene)  # as a rule under the countdown's "3", when nobody is waiting
        return due if scene.idle(now) else earliest(due, self._refresh_at)

    def close(self) -> None:
        self._refresh_at = 0
        bus, self._lead.bus = self._lead.bus, None
        if bus:
            switch_off(bus)

    def _connect(self) -> None:
        if self._device is None:
            from luma.oled import device

            self._device = getattr(device, self._wiring.controller)(self._lead)
            self._device.persist = True
        if self._lead.bus is None:
            self._lead.bus = self._open_bus(self._wiring)
