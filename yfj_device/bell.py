"""Wakes a thread that sleeps until its next message or deadline."""

import threading


class Bell:
    """A bare lock: quicker than a queue or an event, and safe to ring from a signal handler."""

    def __init__(self) -> None:
        self._silence = threading.Lock()
        self._silence.acquire()

    def ring(self) -> None:
        if self._silence.locked():
            try:
                self._silence.release()
            except RuntimeError:  # another thread has just rung it
                return

    def wait(self, micros: int | None = None) -> bool:
        """True if it was rung during the wait or since the last one."""
        return self._silence.acquire(timeout=-1 if micros is None else max(0, micros) / 1e6)
