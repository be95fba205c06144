"""gpiozero's mocked pins, made fit to run all night and on a virtual clock."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from yfj_device.clock import SECOND, Clock, monotonic

_STATES_KEPT = 256


class _Pin(MockPWMPin):  # type: ignore[misc]
    @property
    def changed_at(self) -> float:
        return float(self._last_change)

    def _change_state(self, value: float) -> bool:
        if not super()._change_state(value):
            return False
        self._last_change = self.factory.ticks()
        if len(self.states) > 2 * _STATES_KEPT:
            del self.states[:-_STATES_KEPT]
        self.factory.on_change(self)
        return True

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self.factory.on_change(self)


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Clock = monotonic) -> None:
        super().__init__(pin_class=_Pin)
        self._clock = clock
        self._numbered: dict[int, Any] = {}
        self.on_change: Callable[[Any], None] = lambda pin: None  # of any pin's level or frequency

    def ticks(self) -> float:
        return self._clock() / SECOND

    def gpio(self, number: int) -> Any:
        """Like `pin`, without searching the whole header each time."""
        if number not in self._numbered:
            self._numbered[number] = self.pin(number)
        return self._numbered[number]

    def drive(self, number: int, closed: bool) -> None:
        """Closes or opens a button's contact."""
        pin = self.gpio(number)
        (pin.drive_low if closed else pin.drive_high)()
