"""Changes to who people are, which reach their records, their seats and the rounds at hand."""

import heapq
from typing import NamedTuple

from yfj_device.box.off_table import OffTable
from yfj_device.box.roster import records
from yfj_device.box.roster.lineup import Lineup, with_names
from yfj_device.box.roster.seating import Play, Seating
from yfj_device.errors import BadInput
from yfj_device.game.journal import Round
from yfj_device.game.names import name_key, unnamed
from yfj_device.game.people import People, Person
from yfj_device.game.scores import name_of
from yfj_device.game.table import Table
from yfj_device.store.base import Store
from yfj_device.store.book import Book

MOST_KNOWN = 30  # more names than this take too long to step through on the box


class Claim(NamedTuple):
    book: Book  # as it would be afterwards
    record: Person  # holds the claimed rounds, and is merged into the claimant
    rounds: int
    on_table: bool  # the round on the table is among them


class PlayerRoster(Seating):
    """Use it through `Evening.arrange`. A method that raises has changed nothing."""

    def __init__(
        self, seats: tuple[int, ...], store: Store, play: Play, off_table: OffTable
    ) -> None:
        super().__init__(seats, store, play)
        self._off_table = off_table

    def names_to_pick(self) -> tuple[str, ...]:
        """Those seated now, tonight's players and the regulars, in alphabetical order."""
        tonight, ever = self._store.scores
        named = (name for name in ever if not records.is_nameless(name))
        known = heapq.nlargest(MOST_KNOWN, named, lambda n: (n in tonight, ever[n].rounds))
        names = {name_key(name): name for name in (*known, *self.next_names.values())}
        return tuple(names[key] for key in sorted(names))

    def spelling(self, name: str) -> str | None:
        """As the box has this name, if it knows anyone of that name."""
        if person := self._store.people.find(name):
            return person.name
        for lineup in (self._next(), self.now):
            for seat in lineup.seats_of(name):
                return lineup.names[seat]
        return None

    def enrol(self, name: str) -> Person:
        """Most people get their record only when their first round ends."""
        people, person = self._store.people.enrolled(self.spelling(name) or name)
        if people is not self._store.people:
            self._store.keep_people(people)
        return person

    def own_forfeit(self, seat: int | None) -> str | None:
        person = self._store.people.find(name_of(seat, self.now.names)) if seat else None
        return self._store.people.forfeits.get(person.name) if person else None

    def set_forfeit(self, name: str, forfeit: str) -> None:
        person = self.enrol(name)
        people = self._store.people
        # A forfeit that came with a merge would take the place of one that is cleared.
        theirs = [r for r in people.merged.values() if people.who(r.number) == person]
        changed = [person] if forfeit else [person, *theirs]
        self._store.keep_people(people.changed(r._replace(forfeit=forfeit) for r in changed))

    def rename(self, old: str, new: str) -> Person:
        """Merges the two if `new` is someone else's name. Gives the person that results."""
        person = self.enrol(old)
        if self.spelling(new):
            self.enrol(new)
        self._relabel(records.renamed(self._store.people, person, new))
        return self._store.people.who(person.number)

    def unmerge(self, number: int) -> Person:
        people = self._store.people
        self._relabel(records.unmerged(people, people.records[number]))
        return self._store.people.who(number)

    def forget(self, name: str) -> Person | None:
        """Gives the guest that the person has become, or None if it was only a former name."""
        person = self.enrol(name) if self.spelling(name) else None
        seats = self._next().seats_of(name)
        known = records.known_as(self._store.people, name)
        self._relabel(records.forgotten(self._store.people, known))
        self._reseat(dict.fromkeys(seats, ""))
        self._off_table.change(lambda kept: _without_name(kept, name))
        self._store.scrub([name, *(record.name for record in known)])
        return person and self._store.people.who(person.number)

    def plan_claim(self, seat: int, name: str) -> Claim | None:
        """Of tonight's unnamed rounds at this seat, less any that the person played elsewhere."""
        people, claimant = self._store.people.enrolled(self.spelling(name) or name)
        people, nobody = people.enrolled(unnamed(seat))
        record = Person(people.next_number, nobody.name, claimant.number)
        book = self._store.book.changed(people=people.changed([record]))
        book = book.reassigned(nobody.number, record.number)
        table = self._play.table
        on_table = table.in_round and _could_be(self.now, table, seat, name)
        rounds = book.rounds_tonight(record.number) + on_table
        if earlier := book.tonight.baseline.get(record.number):
            rounds += earlier.rounds
        return Claim(book, record, rounds, on_table) if rounds else None

    def claim(self, seat: int, name: str) -> int:
        """Gives the number of rounds. A claimant with no seat takes this one, if it is unnamed."""
        claim = self.plan_claim(seat, name)
        if claim is None:
            raise BadInput(
                f"seat {seat} has no unnamed round tonight that {name} could have played"
            )
        number, name = claim.record.number, claim.book.people.who(claim.record.number).name

        def claimed(lineup: Lineup) -> Lineup:
            return Lineup(with_names(lineup.names, {seat: name}), {**lineup.people, seat: number})

        self._store.keep_book(claim.book)
        if claim.on_table:
            self.now = claimed(self.now)
        last = self._off_table.finished
        if last and claim.book.tonight.size and _could_be(_lineup(last), last.table, seat, name):
            self._off_table.finished = _with_lineup(last, claimed(_lineup(last)))
        if seat not in self.next_names and not self.seat_of(name):
            self._reseat({seat: name})
        return claim.rounds

    def _relabel(self, after: People) -> None:
        """Takes up changed records. Nobody changes seats, but the seats' names follow."""
        before, seated = self._store.people, self._next()
        following = seated.relabelled(before, after, self.seats)
        # An unnamed seat takes a name only if its owner is not already sitting somewhere else.
        spare = [
            s for s, n in following.names.items() if s not in seated.names and seated.seats_of(n)
        ]
        self.next_names = with_names(following.names, dict.fromkeys(spare, ""))
        self.now = self.now.relabelled(before, after, self._play.table.players)
        self._off_table.change(
            lambda kept: _with_lineup(
                kept, _lineup(kept).relabelled(before, after, kept.table.players)
            )
        )
        self._keep(after, {s: n for s, n in following.people.items() if s in self.next_names})


def _could_be(lineup: Lineup, table: Table, seat: int, name: str) -> bool:
    """Whether the seat played this round with no name, and the person at no other seat."""
    elsewhere = set(lineup.seats_of(name)) & set(table.players)
    return seat in table.players and seat not in lineup.names and not elsewhere


def _without_name(played: Round, name: str) -> Round:
    seats = _lineup(played).seats_of(name)
    return played._replace(names=with_names(played.names, dict.fromkeys(seats, "")))


def _lineup(played: Round) -> Lineup:
    return Lineup(played.names, played.people)


def _with_lineup(played: Round, lineup: Lineup) -> Round:
    return played._replace(names=lineup.names, people=lineup.people)
