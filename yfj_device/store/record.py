"""The record, in SQLite. Totals are kept beside the rounds, so start-up never adds those up."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from yfj_device.errors import BadInput
from yfj_device.game.journal import Round
from yfj_device.game.scores import Score, Scoreboard, Scores, name_of, round_scores
from yfj_device.store.codec import round_from_json, round_to_json, score_from_json

VERSION = 1
ALL_TIME = 0  # the evening that the all-time totals are filed under

# Only a Pi 5 knows the date after a power cut, so everything is ordered by counters.
_SCHEMA = (
    "CREATE TABLE evenings (id INTEGER PRIMARY KEY)",
    "INSERT INTO evenings VALUES (1)",
    """CREATE TABLE rounds (id INTEGER PRIMARY KEY, evening INTEGER NOT NULL,
        edition TEXT NOT NULL, micros INTEGER NOT NULL, players TEXT NOT NULL, loser INTEGER)""",
    """CREATE TABLE rulings (round INTEGER, number INTEGER, micros INTEGER NOT NULL,
        verdict TEXT NOT NULL, seat INTEGER NOT NULL, caller INTEGER, foul TEXT,
        PRIMARY KEY (round, number)) WITHOUT ROWID""",
    """CREATE TABLE scores (evening INTEGER, player TEXT, name TEXT NOT NULL, score TEXT NOT NULL,
        PRIMARY KEY (evening, player)) WITHOUT ROWID""",
    """CREATE TABLE latest (id INTEGER PRIMARY KEY CHECK (id = 1), final INTEGER NOT NULL,
        round TEXT NOT NULL)""",
    f"PRAGMA user_version = {VERSION}",
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Corrupt(Exception):
    pass


class TooNew(Exception):
    pass


class Contents(NamedTuple):
    scores: Scoreboard
    latest: Round | None
    final: bool


@contextlib.contextmanager
def _damage_as_corrupt() -> Iterator[None]:
    """Leaves sqlite3.Error for what may pass: a full, locked or read-only card."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in _DAMAGE:
            raise Corrupt(str(error)) from None
        raise
    except (ValueError, TypeError, LookupError, AttributeError, BadInput) as error:
        raise Corrupt(f"unreadable entry: {error!r}") from None


class Record:
    """For one thread at a time. Every method that writes belongs inside `transaction`."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)

    def open(self) -> Contents:
        with _damage_as_corrupt():
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise TooNew(f"its format is version {version}, and this program reads {VERSION}")
            # A rollback journal, unlike WAL, can still be read on a full or read-only card.
            self._db.execute("PRAGMA synchronous = EXTRA")
            if version == 0:
                if self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise Corrupt("it is some other database")
                with self.transaction():
                    for statement in _SCHEMA:
                        self._db.execute(statement)
            scores = Scoreboard(self._scores(self._evening()), self._scores(ALL_TIME))
            row = self._db.execute("SELECT final, round FROM latest").fetchone()
            latest = round_from_json(json.loads(row[1])) if row else None
            return Contents(scores, latest, bool(row and row[0]))

    def check(self) -> None:
        """Reads the whole file, so it is not for start-up's thread."""
        with _damage_as_corrupt():
            (finding,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise Corrupt(" ".join(finding.split()))

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        with _damage_as_corrupt():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def keep_round(self, latest: Round, final: bool = False) -> None:
        text = json.dumps(round_to_json(latest), separators=(",", ":"))
        self._db.execute("REPLACE INTO latest VALUES (1, ?, ?)", (final, text))

    def finish_round(self, finished: Round) -> None:
        table, evening = finished.table, self._evening()
        players = json.dumps({seat: name_of(seat, finished.names) for seat in table.players})
        number = self._db.execute(
            "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?)",
            (evening, table.rules.edition, table.clock, players, table.loser),
        ).lastrowid
        self._db.executemany(
            "INSERT INTO rulings VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (number, n, r.at, str(r.verdict), r.seat, r.caller, r.foul)
                for n, r in enumerate(table.rulings, 1)
            ],
        )
        for period in (evening, ALL_TIME):
            self._add(period, round_scores(table, finished.names))
        self.keep_round(finished, final=True)

    def start_evening(self) -> None:
        self._db.execute("INSERT INTO evenings VALUES (NULL)")

    def replace_scores(self, scores: Scoreboard) -> None:
        for period, totals in zip((self._evening(), ALL_TIME), scores, strict=True):
            self._db.execute("DELETE FROM scores WHERE evening = ?", (period,))
            self._add(period, totals)

    def close(self) -> None:
        self._db.close()

    def _evening(self) -> int:
        return int(self._db.execute("SELECT max(id) FROM evenings").fetchone()[0])

    def _scores(self, evening: int) -> Scores:
        rows = self._db.execute("SELECT name, score FROM scores WHERE evening = ?", (evening,))
        return {name: score_from_json(name, json.loads(score)) for name, score in rows}

    def _add(self, evening: int, scores: Scores) -> None:
        for name, score in scores.items():
            key = (evening, name.casefold())
            row = self._db.execute(
                "SELECT name, score FROM scores WHERE evening = ? AND player = ?", key
            ).fetchone()
            before = score_from_json(name, json.loads(row[1])) if row else Score()
            self._db.execute(
                "REPLACE INTO scores VALUES (?, ?, ?, ?)",
                (*key, row[0] if row else name, json.dumps(before.plus(score)._asdict())),
            )
