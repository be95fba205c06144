"""Writes the record on a thread of its own, since an SD card can take its time."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from yfj_device.errors import BadInput, Unavailable
from yfj_device.game.journal import Round
from yfj_device.game.scores import Scoreboard, renamed
from yfj_device.health import Health, cause_of
from yfj_device.store.archive import Archive, Change, Rewrite, counting
from yfj_device.store.base import STORAGE
from yfj_device.store.codec import round_to_json
from yfj_device.store.database import Corrupt, damage_as_corrupt
from yfj_device.store.record import Contents, Latest, Record
from yfj_device.store.record_file import RecordFile
from yfj_device.store.unread import UnreadScores

T = TypeVar("T")

OTHER_ROUND = "other round"  # its name in `Health`
RETRY_SECONDS = 5
_HEAD_START_SECONDS = 2  # for the lobby and the display, before the whole record is opened
_SHOW_FIRST_SECONDS = 0.01  # for a call to be drawn, before saving it competes with that
_REST, _LONGEST_REST = 2, 0.02  # after requests: so many times their CPU time, up to these seconds
_FLUSH_SECONDS = 3
_START_SECONDS = 10  # for the record to get round to a request
_WORK_SECONDS = 600  # for a request that has begun, such as a large restore
_SLOW = "the SD card is slow to answer; check `health` in a moment"


class Request(NamedTuple):
    work: Callable[[], Any]
    answer: "Future[Any]"


class DiskArchive(Archive):
    def __init__(self, file: RecordFile, health: Health, also_save: Callable[[], None]) -> None:
        """`also_save` is called after each write, and may raise Unavailable."""
        super().__init__(Scoreboard())
        self._file, self._health, self._also_save = file, health, also_save
        self._woken, self._asked = threading.Event(), threading.Event()
        self._requests: list[Request] = []
        self._closing = False
        self._has_read = False
        self._trouble: str | None = None  # why the record cannot be written
        self._audit: Iterator[bool] | None = None
        self._spare: tuple[Record, int] | None = None  # a copy, and how many changes it has had
        self._latest: Latest | None = None
        self._latest_written: Latest | None = None
        self._other_round: Round | None = None  # in the file, but never on this table
        glanced = file.glance()
        if contents := glanced or self._open():
            self._latest = self._latest_written = contents.latest
        if glanced:
            self._written = glanced.scores
            self.scores = glanced.scores._replace(all_time=UnreadScores(self.wake))
        elif contents:
            self._take_up(contents)
        self.latest_at_start = self._latest
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def keep_round(self, unfinished: Round) -> None:
        self._latest = Latest(unfinished, final=False)
        self.wake()

    def finish_round(self, finished: Round) -> None:
        with self._lock:  # or a power cut could leave the round both counted and on the table
            self._latest = Latest(finished, final=True)
            super().finish_round(finished)

    def rename(self, old: str, new: str) -> None:
        with self._lock:
            if latest := self._latest:
                names = renamed(latest.round.names, latest.round.table.players, old, new)
                self._latest = latest._replace(round=latest.round._replace(names=names))
            super().rename(old, new)

    def read(self, work: Callable[[Record], T]) -> T:
        return self._ask(lambda: self._read(work), _START_SECONDS)

    def rewrite(self, work: Rewrite) -> None:
        self._ask(lambda: self._rewrite(work), _START_SECONDS)

    def flush(self) -> None:
        if trouble := self._ask(lambda: self._health.troubles.get(STORAGE), _FLUSH_SECONDS):
            raise Unavailable(trouble)

    def close(self) -> None:
        self._closing = True
        self.wake()
        self._thread.join(_FLUSH_SECONDS)

    def _add(self, change: Change) -> None:
        with self._lock:
            evening, ever = self.scores
            if isinstance(ever, UnreadScores):  # the game must not wait for them
                self._changes.append(change)
                self.scores = change.apply(Scoreboard(evening))._replace(all_time=ever)
            else:
                super()._add(change)
        self.wake()

    def _ask(self, work: Callable[[], T], patience: float) -> T:
        """Has the store's thread do the work, after it has tried to write all that is waiting."""
        answer: Future[T] = Future()
        with self._lock:
            self._requests.append(Request(work, answer))
            self._asked.set()
        self.wake()
        for seconds in (patience, _WORK_SECONDS):
            with contextlib.suppress(TimeoutError):
                return answer.result(seconds)
            if answer.cancel():
                break
        raise Unavailable(_SLOW)

    def _run(self) -> None:
        if isinstance(unread := self.scores.all_time, UnreadScores):
            self._woken.wait(_HEAD_START_SECONDS)
            if contents := self._open():
                self._take_up(contents)
            self._rebase(self._written)
            unread.fill(self.scores.all_time)
        closing = False
        while not closing:
            self._woken.clear()
            with self._lock:
                closing, requests, self._requests = self._closing, self._requests, []
                self._asked.clear()
            auditing = self._save(audit=not requests or self._audit is None)
            _answer(requests)
            if not closing and not auditing:
                self._woken.wait(RETRY_SECONDS if STORAGE in self._health.troubles else None)
                self._asked.wait(_SHOW_FIRST_SECONDS)
        self._drop_spare()
        self._file.close()

    def _save(self, audit: bool) -> bool:
        """True if the audit may have further to go."""
        auditing = False
        try:
            if self._file.record is None:
                self._take_up(self._file.open(self._known()))
                self._audit = self._audit and self._open_record().audit()
            auditing = self._repairing(lambda record: self._write(record, audit))
            self._trouble = None
        except Exception as error:
            self._fail(error)
        try:
            self._also_save()
        except Exception as error:
            self._health.failing(STORAGE, self._trouble or cause_of(error))
        else:
            if not self._trouble:
                self._health.working(STORAGE)
        return auditing

    def _write(self, record: Record, audit: bool) -> bool:
        if self._audit is None:
            record.check()
            self._audit = record.audit()
        auditing = next(self._audit, False) if audit else True
        with self._lock:
            latest = self._latest if self._latest is not self._latest_written else None
            if latest and self._other_round:
                self._count_other_round(self._other_round)
            changes = self._changes[:]
        # If it is empty this writes nothing, but still finds a read-only SD card.
        with record.transaction():
            for change in changes:
                change.write(record)
            if latest:
                record.keep_latest(latest)
        self._latest_written = latest or self._latest_written
        self._mark_written(changes)
        self._drop_spare()
        return auditing

    def _read(self, work: Callable[[Record], T]) -> T:
        try:
            return self._repairing(work) if self._file.record else work(self._spare_record())
        except (BadInput, Unavailable):
            raise
        except Exception as error:
            raise Unavailable(f"the record cannot be read: {self._file.trouble(error)}") from None

    def _rewrite(self, work: Rewrite) -> None:
        def transact(record: Record) -> Scoreboard:
            with record.transaction():
                return work(record, self._written)

        if self._file.record is None:
            raise Unavailable(self._trouble)
        try:
            self._rebase(self._repairing(transact))
        except (BadInput, Unavailable):
            raise
        except Exception as error:
            self._fail(error)
            raise Unavailable(self._trouble) from None

    def _repairing(self, work: Callable[[Record], T]) -> T:
        """If the work meets damage, it is done again on what could be rescued."""
        try:
            with damage_as_corrupt():
                return work(self._open_record())
        except Corrupt as damage:
            self._audit = iter(())
            contents = self._file.replace_damaged(damage, self._known())
        self._take_up(contents)
        self.wake()
        return work(self._open_record())

    def _open_record(self) -> Record:
        assert self._file.record
        return self._file.record

    def _known(self) -> Scoreboard | None:
        return self._written if self._has_read else None

    def _take_up(self, contents: Contents) -> None:
        """Another box may have written the file since this one last saw it."""
        self._has_read = True
        if contents.scores != self._written:
            self._rebase(contents.scores)
        found, ours = contents.latest, self._latest_written
        if found and not found.final and not (ours and _same(found.round, ours.round)):
            self._other_round = found.round
        elif found is None:  # if damage has taken it, the one in memory is written again
            self._latest_written = None

    def _count_other_round(self, other: Round) -> None:
        """This box's round is about to take its place in the file."""
        self._changes.insert(0, counting(other))
        self._other_round = None
        self._rebase(self._written)
        self._drop_spare()
        self._health.failing(
            OTHER_ROUND,
            "the record could not be read at start-up, so the round that it held was not resumed; "
            "that round has been ended, and its scores count",
        )

    def _open(self) -> Contents | None:
        """For the first time. A record that cannot be written may still be read."""
        try:
            return self._file.open(None)
        except Exception as error:
            self._fail(error)
        with contextlib.suppress(Exception):  # the trouble has been reported
            return self._spare_record().open()
        return None

    def _spare_record(self) -> Record:
        """While the file cannot be written, the history is read from a copy in memory."""
        record, had = self._spare or (self._file.copy_in_memory(self._known()), 0)
        changes = self._changes[had:]
        with record.transaction():
            for change in changes:
                change.write(record)
        self._spare = record, had + len(changes)
        return record

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare[0].close()
        self._spare = None

    def _fail(self, error: Exception) -> None:
        self._file.let_go()
        self._trouble = self._file.trouble(error)
        self._health.failing(STORAGE, self._trouble)


def _answer(requests: list[Request]) -> None:
    """Rests afterwards, because a thread that never sleeps can keep a slam off its core."""
    began = time.thread_time()
    for work, answer in requests:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(work())
            except Exception as error:
                answer.set_exception(error)
    if requests:
        time.sleep(min(_REST * (time.thread_time() - began), _LONGEST_REST))


def _same(one: Round, other: Round) -> bool:
    return round_to_json(one) == round_to_json(other)
