"""Keeps everything in a data directory, on a thread of its own, since an SD card can be slow."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from yfj_device.errors import BadInput, Unavailable
from yfj_device.game.journal import Round
from yfj_device.health import cause_of
from yfj_device.settings.catalogue import find_setting
from yfj_device.settings.document import read_settings
from yfj_device.settings.kinds import Value
from yfj_device.store.base import OTHER_ROUND, STORAGE, Store
from yfj_device.store.copies import SPARE, Copies
from yfj_device.store.files import check_space
from yfj_device.store.record import Record
from yfj_device.store.rows import Contents
from yfj_device.store.settings_file import SettingsFile

RETRY_SECONDS = 5
_FLUSH_SECONDS = 10
_SLOWEST_CARD = 200_000  # bytes a second, for how long to wait for a large change
_ROOM = 128 * 1024  # bytes: more than any change but a restore needs, with its journal
_SLOW = "the SD card is slow to answer; check `health` in a moment"


class DiskStore(Store):
    """Its thread saves the newest state, so changes reach the SD card in the game's order."""

    def __init__(
        self, folder: Path, config: Path | None = None, record: Callable[[Path], Record] = Record
    ) -> None:
        """A `config` that was asked for by name must be good; the folder's own need not be."""
        super().__init__(read_settings(config) if config else None)
        self._folder = folder
        self._file = SettingsFile(
            config or folder / "settings.toml",
            folder / "settings.last-good.toml",
            self.health,
            named=config is not None,
        )
        self._copies = Copies(folder, self.health, record)
        self._saved: Contents | None = None  # as last read or saved; None until the record is read
        self._waiting: dict[str, Value] = {}  # settings that are not in their file yet
        self._tied = False  # those came with a change to the book, so the record must go first
        self._forgotten: frozenset[str] = frozenset()
        self._other_round: Round | None = None  # in the record, but never on this table
        self._record_trouble: str | None = None
        self._settings_trouble: str | None = None
        self._patience: float = _FLUSH_SECONDS
        self._saving = threading.Lock()  # held while the files are in use
        self._turns = threading.Condition()
        self._asked = self._done = 0  # turns of the thread
        self._closing = False
        try:
            self._start_from(self._copies.read())
        except Exception as error:
            self.health.failing(STORAGE, self._copies.trouble(error))
        self.settings = self._file.load().changed(self._waiting)
        if self._waiting or not self._copies.current:
            self._wake()
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    @property
    def has_read_record(self) -> bool:
        return self._saved is not None

    @contextlib.contextmanager
    def together(self) -> Iterator[None]:
        with self._lock:
            book, latest, waiting = self.book, self._latest, self._waiting
            try:
                yield
            finally:
                kept = self.book is not book or self._latest is not latest
                configured = self._waiting is not waiting
                self._tied |= kept and configured and self._saved is not None
                if kept or configured:
                    self._wake()

    def keep_round(self, unfinished: Round) -> None:
        with self.together():
            self._count_other_round()
            super().keep_round(unfinished)

    def keep_settings(self, changes: Mapping[str, Value]) -> None:
        with self.together():
            self._waiting = {**self._waiting, **changes} if changes else self._waiting

    def scrub(self, names: Iterable[str]) -> None:
        with self.together():
            self._forgotten |= set(filter(None, names))
            super().scrub(self._forgotten)
            self._wake()

    def save_settings(self, changes: Mapping[str, Value]) -> None:
        self.flush_settings()  # the menu's are older, and must not land on top of these
        if changes:
            self._file.save(changes)

    def repair_settings(self) -> str | None:
        return self._file.repair()

    def check_room(
        self, settings: Mapping[str, Value] | None = None, size: int = 0, record: bool = True
    ) -> None:
        if record:
            self.flush()
            if not self._saving.acquire(timeout=_FLUSH_SECONDS):
                raise Unavailable(_SLOW)
            try:
                self._copies.rehearse()
                size = size and 2 * (size + self._copies.size())
                check_space(self._folder, _ROOM + size)
            except Exception as error:
                raise Unavailable(self._copies.trouble(error)) from None
            finally:
                self._saving.release()
            self._patience = _FLUSH_SECONDS + size / _SLOWEST_CARD
        elif self._tied:
            self.flush()
        if settings or not record:
            self._file.rehearse(settings or {})

    def flush(self) -> None:
        self.flush_settings()
        if self._record_trouble:
            raise Unavailable(self._record_trouble)

    def flush_settings(self) -> None:
        turn = self._wake()
        with self._turns:
            if not self._turns.wait_for(
                lambda: self._done >= turn or self._closing, self._patience
            ):
                raise Unavailable(_SLOW)
        if self._settings_trouble:
            raise Unavailable(self._record_trouble or self._settings_trouble)

    def close(self) -> None:
        self._closing = True
        self._wake()
        self._thread.join(self._patience)

    def _start_from(self, found: Contents) -> None:
        self._saved, self.book, self._latest = found, found.book, found.latest
        if found.latest:
            self.finished = found.latest.round if found.latest.final else None
            self.unfinished = None if found.latest.final else found.latest.round
        self.calendar.await_first_round(not self.book.tonight.played and not self.unfinished)
        for key, value in found.settings.items():  # the power was cut between the two files
            with contextlib.suppress(BadInput):
                self._waiting[key], self._tied = find_setting(key).parse(value), True

    def _wake(self) -> int:
        with self._turns:
            self._asked += 1
            self._turns.notify_all()
            return self._asked

    def _run(self) -> None:
        closing = False
        while not closing:
            retry = not self._done or self.health.troubles.keys() & {STORAGE, SPARE}
            with self._turns:
                self._turns.wait_for(
                    lambda: self._asked > self._done, RETRY_SECONDS if retry else None
                )
                self._asked += 1
                turn, closing = self._asked, self._closing
            with self._saving:
                self._save()
            with self._turns:
                self._done = turn
                self._turns.notify_all()
        self._copies.close()

    def _save(self) -> None:
        """Settings that are tied to the book go into the record with it, and then to their file."""
        trouble = self._try(self._read_late) if self._saved is None else None
        with self._lock:
            book, latest, waiting = self.book, self._latest, self._waiting
            tied, forgotten = self._tied, self._forgotten
        if self._saved:
            # A forgotten name may be in the latest round alone, and must leave the spare too.
            revision = self._saved.revision + (book is not self._saved.book or bool(forgotten))
            saving = self._saved = Contents(book, latest, waiting if tied else {}, revision)
            trouble = self._try(lambda: self._write_record(saving, forgotten))
        unsaved = trouble if tied else None
        if waiting and not unsaved:
            unsaved = self._try(lambda: self._file.save(waiting))
        if self._saved and not trouble:
            if tied and not unsaved:
                trouble = self._try(lambda: self._copies.write(saving._replace(settings={})))
            self._copies.write_spare(saving)
        with self._lock:
            if self._waiting is waiting and not unsaved and not (tied and trouble):
                self._waiting, self._tied = {}, False
            self._forgotten -= frozenset() if trouble else forgotten
        self._record_trouble, self._settings_trouble = trouble, unsaved
        self.health.report(STORAGE, trouble or unsaved)

    def _try(self, work: Callable[[], None]) -> str | None:
        """Gives the trouble, if there is any."""
        try:
            work()
        except Unavailable as error:
            return cause_of(error)
        except Exception as error:
            return self._copies.trouble(error)
        return None

    def _write_record(self, contents: Contents, forgotten: frozenset[str]) -> None:
        if forgotten:  # first, since nothing would remember to do it after a power cut
            self._copies.delete_set_aside()
            self._file.scrub(forgotten)
        self._copies.write(contents)

    def _read_late(self) -> None:
        """The record could not be read at start-up. The rounds played since are added to it."""
        found = self._copies.read()
        with self._lock:
            ours, book = self.book, found.book
            for number, evening in enumerate(ours.evenings):
                book = book.with_new_evening() if number else book
                for _, past in evening.rounds():
                    book = book.with_past(past, ours.names(past))
            self._saved, self.book = found, book
            self.calendar.await_first_round(not book.tonight.played)
            if found.latest and not found.latest.final:
                self._other_round = found.latest.round
            if self._latest:
                self._count_other_round()
            self._latest = self._latest or found.latest

    def _count_other_round(self) -> None:
        """This box's round is about to take the place of the one in the record."""
        if self._other_round:
            self.book, self._other_round = self.book.with_round(self._other_round), None
            self.health.failing(
                OTHER_ROUND,
                "the record could not be read at start-up, so the round that it held was not "
                "resumed; that round has been ended, and its scores count",
            )
