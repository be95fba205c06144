"""Buses and a card that take as long as a Pi's."""

import contextlib
import time
from collections import deque
from collections.abc import Iterator, Sequence

from yfj_device.clock import MS, SECOND, monotonic
from yfj_device.drivers.ws2812 import SPI_HERTZ
from yfj_device.store.record import Record

FRAME = 23 * MS  # 1 KiB over I2C at 400 kHz
SYNC = 100 * MS


class SlowDisplay:
    def __init__(self) -> None:
        self.frames: deque[tuple[int, bytes]] = deque(maxlen=16)  # with when each was finished

    def command(self, *command: int) -> None:
        pass

    def data(self, data: Sequence[int]) -> None:
        time.sleep(FRAME / SECOND)
        self.frames.append((monotonic(), bytes(data)))

    def cleanup(self) -> None:
        pass


class SlowRing:
    def writebytes2(self, data: bytes) -> None:
        time.sleep(8 * len(data) / SPI_HERTZ)

    def close(self) -> None:
        pass


class SlowRecord(Record):
    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        changes = self._db.total_changes
        with super().transaction():
            yield
        if self._db.total_changes != changes:
            time.sleep(SYNC / SECOND)
