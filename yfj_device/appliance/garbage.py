"""When Python collects garbage. Each collection stops every thread, the game's too."""

import contextlib
import gc
import threading
from collections.abc import Iterator

_START_SECONDS = 5  # for the display's imports and the all-time totals


@contextlib.contextmanager
def start_up_not_collected() -> Iterator[None]:
    """What start-up makes is needed all night, so looking through it only delays the lobby.

    It is left out of later collections too, or each full one would hold up a slam by 30 ms.
    """
    gc.disable()
    timer = threading.Timer(_START_SECONDS, _resume_collecting)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        gc.enable()


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()
