"""The record, in SQLite. Totals are kept beside the rounds, so start-up never adds those up."""

import contextlib
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from yfj_device.game.journal import Round
from yfj_device.game.scores import Scoreboard, Scores
from yfj_device.store import database
from yfj_device.store.codec import MISSHAPEN, round_from_json, round_to_json
from yfj_device.store.database import Corrupt, damage_as_corrupt, put_rows, read_rows
from yfj_device.store.migrations import VERSION, migrate, tables_in, tables_of, version_of
from yfj_device.store.past import (
    History,
    PastRound,
    StoredEvening,
    compact,
    past_from_json,
    past_to_text,
)
from yfj_device.store.totals import ALL_TIME, People, Totals

_AUDITED_AT_ONCE = 1000  # rows


class Latest(NamedTuple):
    """The round on the table, or else the last one."""

    round: Round
    final: bool


class Contents(NamedTuple):
    scores: Scoreboard
    latest: Latest | None = None


class Record:
    """For one thread at a time. Every method that writes belongs inside `transaction`.

    Only tonight's rounds can be corrected. Any method may raise Corrupt or sqlite3.Error.
    """

    def __init__(self, path: Path | None) -> None:
        """With no path it is a new record, in memory."""
        self._db = database.connect(path)
        self.people = People(self._db)
        self.totals = Totals(self._db, self.people)
        if path is None:
            migrate(self._db)

    def open(self) -> Contents:
        with damage_as_corrupt():
            # A rollback journal, unlike WAL, can still be read on a full or read-only SD card.
            self._db.execute("PRAGMA synchronous = EXTRA")
            version = version_of(self._db)
            if version < 1:
                raise Corrupt("it is empty, or some other database")
            if not tables_of(version).items() <= tables_in(self._db).items():
                raise Corrupt("its tables have changed")
            if version < VERSION:
                self.check()
                migrate(self._db)
        self.people.load()
        return Contents(self.scoreboard(), self._latest())

    def glance(self) -> Contents | None:
        """All that the lobby needs, however long the history: it leaves out the all-time totals.

        Call it in place of `open`. It gives None if the record is in an older format.
        """
        if version_of(self._db) != VERSION:
            return None
        tonight = self.tonight()
        self.people.load(only_from=tonight)
        return Contents(Scoreboard(self.totals.of(tonight)), self._latest())

    def check(self) -> None:
        """Reads the whole file, so it is not for start-up's thread."""
        with damage_as_corrupt():
            (finding,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise Corrupt(" ".join(finding.split()))

    def audit(self) -> Iterator[bool]:
        """Tests the checksums that start-up does not, yielding whenever there are more to come."""
        for table in ("evenings", "scores", "slams", "rounds"):
            done, page = 0, f"LIMIT {_AUDITED_AT_ONCE} OFFSET ?"
            while len(read_rows(self._db, table, page, done)) == _AUDITED_AT_ONCE:
                done += _AUDITED_AT_ONCE
                yield True

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with database.transaction(self._db):
                yield
        except Exception:
            with contextlib.suppress(Exception):  # the first error is the one to report
                self.people.load()
            raise

    def tonight(self) -> int:
        rows = read_rows(self._db, "evenings", "ORDER BY id DESC LIMIT 1")
        if not rows:
            raise Corrupt("it has no evening")
        return int(rows[0][0])

    def scoreboard(self) -> Scoreboard:
        return Scoreboard(self.totals.of(self.tonight()), self.totals.of(ALL_TIME))

    def last_round(self, evening: int) -> int:
        clause = "WHERE evening = ? ORDER BY number DESC LIMIT 1"
        rows = read_rows(self._db, "rounds", clause, evening)
        return rows[0][1] if rows else 0

    def rounds(self, evening: int, first: int, last: int) -> dict[int, PastRound]:
        clause = "WHERE evening = ? AND number BETWEEN ? AND ?"
        rows = read_rows(self._db, "rounds", clause, evening, first, last)
        try:
            return {n: past_from_json(json.loads(text), self.people.names) for _, n, text in rows}
        except MISSHAPEN:
            raise Corrupt("a round cannot be read") from None

    def keep_latest(self, latest: Latest) -> None:
        put_rows(self._db, "latest", [(1, int(latest.final), compact(round_to_json(latest.round)))])

    def add_round(self, past: PastRound) -> None:
        tonight = self.tonight()
        self._put_round(tonight, self.last_round(tonight) + 1, past)

    def correct(self, number: int, corrected: PastRound, scores: Scoreboard) -> Scoreboard:
        """Replaces one of tonight's rounds, and gives `scores` as they now stand."""
        tonight = self.tonight()
        for period in (tonight, ALL_TIME):
            self.totals.take(period, number, self.rounds(tonight, number, number)[number].scores())
        self._put_round(tonight, number, corrected)
        names = corrected.names.values()
        return Scoreboard(
            self._refreshed(scores.evening, tonight, names),
            self._refreshed(scores.all_time, ALL_TIME, names),
        )

    def start_evening(self) -> None:
        """An evening in which nothing happened takes no number."""
        tonight = self.tonight()
        if self.last_round(tonight) or self.totals.of(tonight):
            put_rows(self._db, "evenings", [(tonight + 1,)])
            self._db.execute("DELETE FROM slams")

    def rename(self, old: str, new: str) -> None:
        self.totals.rename((self.tonight(), ALL_TIME), old, new)

    def history(self) -> History:
        tonight = self.tonight()
        rounds = self._by_evening("rounds")
        scores = {
            evening: [(person, *score) for person, _, *score in rows]
            for evening, rows in self._by_evening("scores").items()
        }
        texts = [[text for _, text in rounds.get(n, ())] for n in range(tonight + 1)]
        return History(
            self.scoreboard(),
            dict(self.people.names),
            [StoredEvening(texts[n], scores.get(n, ())) for n in range(1, tonight)],
            texts[tonight],
            [self.totals.earlier_slams(period) for period in (tonight, ALL_TIME)],
        )

    def replace(self, history: History) -> Scoreboard:
        for table in ("people", "evenings", "scores", "rounds", "slams"):
            self._db.execute(f"DELETE FROM {table}")
        put_rows(self._db, "people", history.people.items())
        self.people.load()
        evenings = [*history.past, StoredEvening(history.tonight)]
        for n, (rounds, scores) in enumerate(evenings, 1):
            put_rows(self._db, "evenings", [(n,)])
            put_rows(self._db, "scores", ((n, p, history.people[p], *row) for p, *row in scores))
            put_rows(self._db, "rounds", ((n, *numbered) for numbered in enumerate(rounds, 1)))
        slams = [
            (self.people.names[data["players"][seat]], number, micros)
            for number, data in enumerate(map(json.loads, history.tonight), 1)
            for seat, micros in data.get("closest", {}).items()
            if not data.get("void")
        ]
        periods = (len(evenings), ALL_TIME)
        for period in zip(periods, history.totals, history.earlier_slams, strict=True):
            self.totals.fill(*period, slams)
        return self.scoreboard()

    def adopt(self, image: bytes) -> None:
        """Becomes the database that `image` holds."""
        self._db.deserialize(image)
        self.people.load()

    def image(self) -> bytes:
        return self._db.serialize()

    def close(self) -> None:
        self._db.close()

    def _latest(self) -> Latest | None:
        try:
            for _, final, text in read_rows(self._db, "latest"):
                return Latest(round_from_json(json.loads(text)), bool(final))
        except MISSHAPEN:
            raise Corrupt("the saved round cannot be read") from None
        return None

    def _put_round(self, tonight: int, number: int, past: PastRound) -> None:
        put_rows(self._db, "rounds", [(tonight, number, past_to_text(past, self.people.number))])
        scores = past.scores()
        for period in (tonight, ALL_TIME):
            self.totals.add(period, number, scores)

    def _refreshed(self, scores: Scores, period: int, names: Iterable[str]) -> Scores:
        fresh = dict(scores)
        for name in names:
            spellings = (known for known in fresh if known.casefold() == name.casefold())
            fresh.pop(name if name in fresh else next(spellings, name), None)
            if score := self.totals.get(period, name):
                fresh[name] = score
        return fresh

    def _by_evening(self, table: str) -> Mapping[int, list[database.Row]]:
        rows = groupby(read_rows(self._db, table), lambda row: row[0])
        return {evening: [row[1:] for row in group] for evening, group in rows}
