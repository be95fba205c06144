"""Buses and an SD card that take as long as a Pi's."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from yfj_device.clock import MS, SECOND, Clock, monotonic
from yfj_device.drivers.ws2812 import SPI_HERTZ
from yfj_device.store.record import Record

I2C_BYTE = 22.5  # microseconds for nine bits at 400 kHz
SYNC = 100 * MS


class Transfer(NamedTuple):
    finished: int
    is_data: bool
    sent: Sequence[int]


class SlowDisplay:
    """Only notes what it is sent, so that decoding it does not slow the box."""

    def __init__(self, clock: Clock = monotonic, sleep: Callable[[float], None] = time.sleep):
        self.transfers: deque[Transfer] = deque()
        self._clock, self._sleep = clock, sleep

    def opened(self) -> "SlowDisplay":
        """A Pi has to load luma's buses before it can send anything."""
        import luma.core.interface.serial  # noqa: F401

        return self

    def command(self, *command: int) -> None:
        self._send(False, command)

    def data(self, data: Sequence[int]) -> None:
        self._send(True, bytes(data))

    def cleanup(self) -> None:
        """There is no bus to release."""

    def _send(self, is_data: bool, sent: Sequence[int]) -> None:
        self._sleep((len(sent) + 2) * I2C_BYTE / SECOND)  # after an address and a control byte
        self.transfers.append(Transfer(self._clock(), is_data, sent))


class SlowRing:
    def writebytes2(self, data: bytes) -> None:
        time.sleep(8 * len(data) / SPI_HERTZ)

    def close(self) -> None:
        """There is no bus to release."""


class SlowRecord(Record):
    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        changes = self._db.total_changes
        with super().transaction():
            yield
        if self._db.total_changes != changes:
            time.sleep(SYNC / SECOND)
