"""The record's file: claiming it, making it, and replacing it when it is damaged."""

import contextlib
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import IO

from yfj_device.game.scores import Scoreboard
from yfj_device.health import Health, cause_of
from yfj_device.store.base import LOST_ROUND, RECORD
from yfj_device.store.database import Corrupt, TooNew
from yfj_device.store.files import claim, free_name, write_atomically
from yfj_device.store.record import Contents, Record

_LOSSES = {
    "latest": "the saved round",
    "names": "some names",
    "rounds": "some past rounds",
    "scores": "any totals with no rounds behind them",
}


class RecordFile:
    """For one thread at a time."""

    def __init__(self, path: Path, health: Health, new_record: Callable[[Path], Record]) -> None:
        self.path, self._health, self._new_record = path, health, new_record
        self.record: Record | None = None  # while it is open
        self._claim: IO[bytes] | None = None

    def glance(self) -> Contents | None:
        """See `Record.glance`. None if that will not do, and `open` must deal with the cause."""
        with contextlib.suppress(Exception):
            if self.path.exists():
                self._take_claim()
                with contextlib.closing(self._new_record(self.path)) as record:
                    return record.glance()
        return None

    def open(self, known: Scoreboard | None) -> Contents:
        """`known` are the totals as they were last read or written, if they ever were."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._take_claim()
        if not self.path.exists():
            # It appears whole or not at all, so that an empty file can only mean damage.
            self._install(self._salvage(known)[0] if known else Record(None))
            if known and known.all_time:
                self._health.failing(RECORD, "the record was deleted, so only its totals are left")
        try:
            return self._open()
        except Corrupt as damage:
            return self.replace_damaged(damage, known)

    def replace_damaged(self, damage: Corrupt, known: Scoreboard | None) -> Contents:
        self.let_go()
        rescued, lost = self._salvage(known)
        aside = free_name(self.path, "corrupt")
        write_atomically(aside, self.path.read_bytes())
        try:
            self._install(rescued)
        except OSError:
            aside.unlink()  # or every retry would leave another copy
            raise
        self._announce(lost, f"({damage}), and is kept as {aside.name}")
        return self._open()

    def copy_in_memory(self, known: Scoreboard | None) -> Record:
        """For when the file can be read, but not written."""
        self._take_claim()
        record, lost = self._salvage(known)
        if lost:
            self._announce(lost, "and cannot be replaced yet")
        return record

    def trouble(self, error: Exception) -> str:
        fix = "check that the SD card is writable and not full"
        if isinstance(error, TooNew):
            fix = "upgrade this program"
        elif isinstance(error, BlockingIOError):
            fix = "stop it, or give this one its own --data"
        elif getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            fix = "close the program that has it open"
        return f"not saving to {self.path}: {cause_of(error)}; {fix}"

    def let_go(self) -> None:
        record, self.record = self.record, None
        if record:
            record.close()

    def close(self) -> None:
        self.let_go()
        if self._claim:
            self._claim.close()

    def _take_claim(self) -> None:
        try:
            self._claim = self._claim or claim(self.path.parent)
        except BlockingIOError:
            raise
        except OSError:
            pass  # a read-only SD card can still be read

    def _open(self) -> Contents:
        self.record = self._new_record(self.path)
        return self.record.open()

    def _salvage(self, known: Scoreboard | None) -> tuple[Record, set[str]]:
        from yfj_device.store.salvage import salvage  # most boxes never need it

        return salvage(self.path, known)

    def _install(self, record: Record) -> None:
        with contextlib.closing(record):
            # SQLite would play the old file's journal back over the new file.
            Path(f"{self.path}-journal").unlink(missing_ok=True)
            write_atomically(self.path, record.image())

    def _announce(self, lost: set[str], how: str) -> None:
        losses = [words for table, words in _LOSSES.items() if table in lost]
        outcome = f"Lost: {', '.join(losses)}" if losses else "All that it held has been kept"
        part = LOST_ROUND if lost == {"latest"} else RECORD
        self._health.failing(part, f"the record was corrupt {how}. {outcome}")
