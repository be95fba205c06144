"""Buttons on GPIO. They only pass on dated edges; debouncing is in contact.py."""

from collections.abc import Callable, Mapping

from gpiozero import InputDevice

from yfj_device.clock import micros
from yfj_device.drivers.hardware import Hardware
from yfj_device.drivers.presses import Edge
from yfj_device.game.table import Button, button_named
from yfj_device.health import Health, cause_of


class Buttons:
    def __init__(
        self,
        wiring: Mapping[str, int],
        hardware: Hardware,
        health: Health,
        send: Callable[[Edge], None],
    ) -> None:
        self.dead: set[Button] = set()  # whose pins could not be had
        self._send, self._clock = send, hardware.clock
        self._devices: dict[Button, InputDevice] = {}
        self._handlers: list[Callable[[float, int], None]] = []  # gpiozero holds them weakly
        for name, pin in wiring.items():
            button = button_named(name)
            try:
                device = InputDevice(pin, pull_up=True, pin_factory=hardware.pins)
                device.pin.when_changed = self._handler(button)
                self._devices[button] = device
            except Exception as error:
                self.dead.add(button)
                health.failing(f"button {name}", f"cannot use GPIO {pin} ({cause_of(error)})")

    def closed(self) -> dict[Button, bool]:
        return {button: device.is_active for button, device in self._devices.items()}

    def close(self) -> None:
        for device in self._devices.values():
            device.pin.when_changed = None
            device.close()

    def _handler(self, button: Button) -> Callable[[float, int], None]:
        def changed(ticks: float, state: int) -> None:
            self._send(Edge(micros(ticks), button, not state, self._clock()))

        self._handlers.append(changed)
        return changed
