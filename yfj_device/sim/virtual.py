"""The real box on mocked pins and a clock that moves only when it is told to."""

from collections.abc import Callable
from random import Random

from yfj_device.box import Box
from yfj_device.drivers.hardware import DisplayBus, Hardware, RingBus
from yfj_device.drivers.mock_pins import MockPins
from yfj_device.game.table import Button
from yfj_device.layout import DisplayWiring, Layout, RingWiring
from yfj_device.store.keeper import Keeper


class VirtualBox:
    def __init__(
        self,
        layout: Layout,
        keeper: Keeper,
        dice: Random | None = None,
        open_display: Callable[[DisplayWiring], DisplayBus] | None = None,
        open_ring: Callable[[RingWiring], RingBus] | None = None,
    ) -> None:
        self.now = 0
        self.pins = MockPins(self._clock)
        self.box = Box(
            layout, Hardware(self.pins, open_display, open_ring, self._clock), keeper, dice
        )

    def drive(self, button: Button, closed: bool) -> None:
        self.pins.drive(self.box.layout.buttons[str(button)], closed)

    def run_until(self, then: int) -> None:
        while (due := self.box.step()) is not None and due <= then:
            self.now = max(due, self.now + 1)
        self.now = then

    def _clock(self) -> int:
        return self.now
