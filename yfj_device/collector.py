"""Keeps Python's garbage collector away from start-up, and start-up's objects away from play."""

import contextlib
import gc
import threading
from collections.abc import Iterator

START_SECONDS = 10  # by then even a Zero's display thread has done its imports


@contextlib.contextmanager
def spared() -> Iterator[None]:
    """A full collection stops every thread while it visits all that the libraries have made."""
    gc.disable()
    timer = threading.Timer(START_SECONDS, _resume)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        gc.enable()


def _resume() -> None:
    gc.freeze()
    gc.enable()
