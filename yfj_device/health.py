"""Which parts are in trouble. Each trouble is logged once, and so is its end."""

import logging
import threading
from collections.abc import Callable, Mapping

log = logging.getLogger("yfj")


class Health:
    def __init__(self) -> None:
        self.troubles: Mapping[str, str] = {}  # by part; replaced whole, so any thread may read it
        self.on_change: Callable[[], None] = lambda: None
        self._lock = threading.Lock()

    def failing(self, part: str, cause: str) -> None:
        with self._lock:
            known = part in self.troubles
            self.troubles = {**self.troubles, part: cause}
        if not known:
            log.warning("%s: %s", part, cause)
            self.on_change()

    def working(self, part: str) -> None:
        if part not in self.troubles:
            return
        with self._lock:
            self.troubles = {other: why for other, why in self.troubles.items() if other != part}
        log.info("%s: working again", part)
        self.on_change()


def cause_of(error: BaseException) -> str:
    return str(error) or type(error).__name__
