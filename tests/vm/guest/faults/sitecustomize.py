"""Put on the game's PYTHONPATH, this lets a test break it from inside with a signal."""

import signal
import sys
import threading
from types import SimpleNamespace


def hang_the_loop(*_):
    threading.Event().wait()  # handlers run on the main thread; the others carry on


def end_lgpios_thread(*_):
    """The next edge raises in lgpio's callback thread before the game hears of it."""
    sys.modules["lgpio"]._notify_thread.callbacks.insert(0, SimpleNamespace())


signal.signal(signal.SIGRTMIN, hang_the_loop)
signal.signal(signal.SIGRTMIN + 1, end_lgpios_thread)
