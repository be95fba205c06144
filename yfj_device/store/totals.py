"""The record's people, and what each of them has scored in an evening and of all time."""

import itertools
import sqlite3
from collections.abc import Mapping

from yfj_device.game.scores import Score, Scores, added
from yfj_device.store.database import Corrupt, Row, put_rows, read_rows
from yfj_device.store.past import score_from_row, score_to_row

ALL_TIME = 0  # the evening that the all-time totals are filed under
_EARLIER = 0  # the round that a closest slam is filed under if it is from none of tonight's


class People:
    """Rounds and scores give a person's number. Merged people keep theirs, and share a name."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.names: dict[int, str] = {}
        self._numbers: dict[str, list[int]] = {}

    def load(self, only_from: int | None = None) -> None:
        """Everyone, or only those who have scores in one evening."""
        self.names, self._numbers = {}, {}
        scored = f"WHERE id IN (SELECT person FROM scores WHERE evening = {only_from})"
        for number, name in read_rows(self._db, "people", scored if only_from else ""):
            self.names[number] = name
            self._numbers.setdefault(name.casefold(), []).append(number)

    def numbers(self, name: str) -> list[int]:
        return self._numbers.get(name.casefold(), [])

    def number(self, name: str) -> int:
        """Adds the person if they are new."""
        if not self.numbers(name):
            self._name([next(reversed(self.names), 0) + 1], name)
        return self.numbers(name)[0]

    def rename(self, old: str, new: str) -> None:
        if numbers := sorted({*self._numbers.pop(old.casefold(), ()), *self.numbers(new)}):
            self._name(numbers, new)

    def _name(self, numbers: list[int], name: str) -> None:
        put_rows(self._db, "people", ((number, name) for number in numbers))
        self.names |= dict.fromkeys(numbers, name)
        self._numbers[name.casefold()] = numbers


class Totals:
    """Counts are added and subtracted, so totals with no rounds behind them stay right.

    A closest slam cannot be subtracted. The table `slams` has every candidate for it: one for
    each of tonight's rounds, and the best from before them.
    """

    def __init__(self, db: sqlite3.Connection, people: People) -> None:
        self._db, self._people = db, people

    def of(self, period: int) -> Scores:
        rows = read_rows(self._db, "scores", "WHERE evening = ?", period)
        return added({}, ((self._name(row[1]), score_from_row(row[3:])) for row in rows))

    def get(self, period: int, name: str) -> Score | None:
        rows = self._read("scores", period, name)
        return added({}, ((name, score_from_row(row[3:])) for row in rows)).get(name)

    def add(self, period: int, number: int, scores: Scores) -> None:
        """Counts in what was scored in the round with this number."""
        for name, score in scores.items():
            person = self._people.number(name)
            if score.closest_slam is not None:
                self._note_earlier_slam(period, name)
                put_rows(self._db, "slams", [(period, person, number, score.closest_slam)])
            self.put(period, name, (self.get(period, name) or Score()).plus(score))

    def take(self, period: int, number: int, scores: Scores) -> None:
        """The reverse of `add`."""
        for name, score in scores.items():
            total = self.get(period, name) or Score()
            slam = total.closest_slam
            if score.closest_slam is not None:
                theirs = self._theirs(period, name)
                self._db.execute(f"DELETE FROM slams {theirs} AND round = ?", (number,))
                best = self._read("slams", period, name, "ORDER BY micros LIMIT 1")
                slam = best[0][3] if best else None
            left = total.minus(score, slam) if total.covers(score) else total
            self.put(period, name, None if left == Score() else left)

    def put(self, period: int, name: str, score: Score | None) -> None:
        self._db.execute(f"DELETE FROM scores {self._theirs(period, name)}")
        if score:
            put_rows(self._db, "scores", [self._row(period, name, score)])

    def rename(self, periods: tuple[int, ...], old: str, new: str) -> None:
        for period, name in itertools.product(periods, (old, new)):
            self._note_earlier_slam(period, name)
        self._people.rename(old, new)
        for period in periods:
            self.put(period, new, self.get(period, new))

    def earlier_slams(self, period: int) -> dict[str, int]:
        rows = read_rows(self._db, "slams", "WHERE evening = ? ORDER BY micros DESC", period)
        listed = {self._name(row[1]) for row in rows}
        return {
            name: score.closest_slam
            for name, score in self.of(period).items()
            if score.closest_slam is not None and name not in listed
        } | {self._name(person): micros for _, person, n, micros in rows if n == _EARLIER}

    def fill(
        self,
        period: int,
        scores: Scores,
        earlier: Mapping[str, int],
        slams: list[tuple[str, int, int]],
    ) -> None:
        """Writes an empty period. `slams` are tonight's, as name, round and microseconds."""
        number = self._people.number
        put_rows(self._db, "scores", [self._row(period, *row) for row in scores.items()])
        slams = [*slams, *((name, _EARLIER, micros) for name, micros in earlier.items())]
        slams.sort(key=lambda slam: -slam[2])  # of two seats with one name, the closer is kept
        put_rows(self._db, "slams", [(period, number(name), *slam) for name, *slam in slams])

    def _row(self, period: int, name: str, score: Score) -> Row:
        """The name is a spare, in case `people` is damaged."""
        person = self._people.number(name)
        return (period, person, self._people.names[person], *score_to_row(score))

    def _note_earlier_slam(self, period: int, name: str) -> None:
        total = self.get(period, name)
        slam = total.closest_slam if total else None
        if slam is not None and not self._read("slams", period, name, "LIMIT 1"):
            put_rows(self._db, "slams", [(period, self._people.number(name), _EARLIER, slam)])

    def _read(self, table: str, period: int, name: str, more: str = "") -> list[Row]:
        return read_rows(self._db, table, f"{self._theirs(period, name)} {more}")

    def _theirs(self, period: int, name: str) -> str:
        numbers = ",".join(map(str, self._people.numbers(name)))
        return f"WHERE evening = {period} AND person IN ({numbers})"

    def _name(self, person: int) -> str:
        if person not in self._people.names:
            raise Corrupt("a name is missing")
        return self._people.names[person]
