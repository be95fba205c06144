"""Time is whole microseconds on the monotonic clock, the one the kernel stamps edges with."""

import time
from collections.abc import Callable

MS = 1_000
SECOND = 1_000_000

Clock = Callable[[], int]


def monotonic() -> int:
    return time.monotonic_ns() // 1000


def micros(seconds: float) -> int:
    return round(seconds * SECOND)


def earliest(*times: int | None) -> int | None:
    """The first of some deadlines, where None is never."""
    return min([at for at in times if at is not None], default=None)
