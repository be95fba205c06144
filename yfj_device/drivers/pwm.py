"""Seat lamps and the buzzer: pins driven by PWM."""

import contextlib
import time
from collections.abc import Mapping
from typing import Any

from gpiozero import OutputDevice, PinPWMUnsupported, PWMOutputDevice

from yfj_device.drivers.hardware import Hardware
from yfj_device.health import Health, cause_of
from yfj_device.show.lamps import lamp_levels
from yfj_device.show.scene import Scene
from yfj_device.show.sound import tone

_HERTZ = 200  # no flicker, and few enough edges for software PWM on a Zero
_STOP_SECONDS = 0.03  # lgpio ends the cycle that it is in before it takes a new duty


class _Line:
    def __init__(self, pin: int, hardware: Hardware) -> None:
        self._duty, self._hertz = 0.0, _HERTZ
        try:
            self._device: Any = PWMOutputDevice(pin, frequency=_HERTZ, pin_factory=hardware.pins)
        except PinPWMUnsupported:  # gpiozero's plainest mocked pins are only on or off
            self._device = OutputDevice(pin, pin_factory=hardware.pins)

    def drive(self, duty: float, hertz: int | None = None) -> None:
        if hertz not in (None, self._hertz) and isinstance(self._device, PWMOutputDevice):
            self._device.frequency = self._hertz = hertz
        if duty != self._duty:
            self._device.value = self._duty = duty

    def close(self) -> None:
        self._device.close()


class _Lines:
    """Some PWM pins, each of which may fail alone."""

    def __init__(self, pins: Mapping[str, int], hardware: Hardware, health: Health) -> None:
        self._pins, self._hardware, self._health = pins, hardware, health
        self._lines: dict[str, _Line] = {}

    def drive(self, name: str, duty: float, hertz: int | None = None) -> None:
        try:
            if name not in self._lines:
                self._lines[name] = _Line(self._pins[name], self._hardware)
            self._lines[name].drive(duty, hertz)
        except Exception as error:
            self._health.failing(name, f"cannot drive GPIO {self._pins[name]} ({cause_of(error)})")
        else:
            self._health.working(name)

    def close(self) -> None:
        lines, self._lines = self._lines.values(), {}
        for line in lines:
            with contextlib.suppress(Exception):
                line.drive(0)  # merely stopping PWM can leave the pin high
        if lines and self._hardware.real_pins:
            time.sleep(_STOP_SECONDS)
        for line in lines:
            with contextlib.suppress(Exception):
                line.close()


class Lamps:
    def __init__(self, wiring: Mapping[int, int], hardware: Hardware, health: Health) -> None:
        self._names = {seat: f"lamp {seat}" for seat in wiring}
        self._lines = _Lines({self._names[s]: pin for s, pin in wiring.items()}, hardware, health)
        self._levels: dict[int, float] = {}

    def update(self, scene: Scene, now: int) -> int | None:
        levels, due = lamp_levels(scene, now)
        for seat, name in self._names.items():
            if levels[seat] != self._levels.get(seat):
                self._lines.drive(name, levels[seat])
        self._levels = levels
        return due

    def close(self) -> None:
        self._levels = {}
        self._lines.close()


class Buzzer:
    def __init__(self, pin: int, hardware: Hardware, health: Health) -> None:
        self._lines = _Lines({"buzzer pin": pin}, hardware, health)

    def update(self, scene: Scene, now: int) -> int | None:
        note, due = tone(scene, now)
        self._lines.drive("buzzer pin", note.duty if note else 0, note.hertz if note else None)
        return due

    def close(self) -> None:
        self._lines.close()
