"""Who sits where and who is in: for the round on the table, and for the next."""

from collections.abc import Collection, Mapping
from typing import Protocol

from yfj_device.box.roster.lineup import Lineup, Names, moves_between, still_joined, with_names
from yfj_device.box.round_log import RoundLog
from yfj_device.errors import BadInput
from yfj_device.game.journal import Round
from yfj_device.game.people import People
from yfj_device.game.table import Table
from yfj_device.store.base import Store


class Play(Protocol):
    table: Table
    log: RoundLog


class Seating:
    """Every change is made to the next round, which the lobby takes up at once.

    During a round, a name also reaches the table if that cannot give anyone another's ruling.
    """

    def __init__(self, seats: tuple[int, ...], store: Store, play: Play) -> None:
        self.seats, self._store, self._play = seats, store, play
        self.next_names: Names = store.settings.names
        self.now = self._next()
        self.left: set[int] = set()  # named seats whose person has left
        self._next_in: frozenset[int] | None = None  # None means the same seats as now

    @property
    def next_in(self) -> frozenset[int]:
        return frozenset(self._play.table.players) if self._next_in is None else self._next_in

    def seat_of(self, name: str) -> int | None:
        return next(iter(Lineup(self.next_names).seats_of(name)), None)

    def round(self, table: Table) -> Round:
        next_in = None if self._next_in is None else tuple(sorted(self._next_in))
        played = self._play.log.round(table, self.now.names)
        return played._replace(
            people=self.now.records(self._store.people, table.players), next_in=next_in
        )

    def resume(self, saved: Round) -> None:
        self.now = Lineup(saved.names, saved.people)
        self._next_in = None if saved.next_in is None else frozenset(saved.next_in) & {*self.seats}

    def take_effect(self) -> None:
        """Between rounds, once the table has seated `next_in`."""
        self.now, self._next_in = self._next(), None

    def join(self, seat: int) -> None:
        self._next_in = self.next_in | {seat}
        self.left.discard(seat)

    def leave(self, seat: int) -> None:
        self._next_in = self.next_in - {seat}
        self.note_left(seat)

    def note_left(self, seat: int) -> None:
        if seat in self.next_names:
            self.left.add(seat)

    def name_seats(self, changes: Names) -> None:
        """An empty name clears its seat. Anyone whose name turns up elsewhere has moved."""
        changed = [seat for seat, name in changes.items() if name != self.next_names.get(seat, "")]
        self._reseat(changes)
        self._apply_now(self._free_to_change(changed))

    def move(self, name: str, seat: int) -> None:
        """Swaps with whoever is there. Someone who had no seat takes this one from them."""
        theirs = Lineup(self.next_names).seats_of(name)
        old_seat = seat if seat in theirs or not theirs else theirs[0]
        self._reseat({old_seat: self.next_names.get(seat, ""), seat: name})
        self.left.discard(seat)

    def arrive(self, name: str, seat: int, swapping: bool) -> None:
        """Someone has said that they are at this seat, so it is in.

        Their old seat stays in only if they are `swapping` with another player.
        """
        old_seat = self.seat_of(name)
        self.move(name, seat)
        if old_seat and not swapping:
            self._next_in = self.next_in - {old_seat}
        self.join(seat)

    def sit(self, name: str, seat: int) -> int:
        """Seats and joins a player who has a phone: at their own seat, or else at `seat`."""
        if (own := self.seat_of(name)) in self.seats:
            self.join(own)
            return own
        if seat in self.next_in and seat in self.next_names:
            raise BadInput(f"{self.next_names[seat]} is at seat {seat}; choose another")
        changes = {own or seat: "", seat: name}
        if seat in self.next_in:  # they have been playing there with no name
            self.name_seats(changes)
        else:
            self._reseat(changes)
        if seat not in self._play.table.players and not self.now.seats_of(name):
            self._apply_now([seat])
        self.join(seat)
        return seat

    def new_evening(self) -> None:
        """From now on, a merged person's rounds are no longer told apart by their seat."""
        self._keep(self._store.people, {})

    def _next(self) -> Lineup:
        merged = self._store.people.merged.values()
        return Lineup(
            self.next_names, {s: record.number for record in merged for s in record.seats}
        )

    def _reseat(self, changes: Names) -> None:
        before, names = self._next(), with_names(self.next_names, changes)
        moves = moves_between(before.names, names)
        kept = {seat: seat for seat in names if seat not in moves and seat not in changes}
        kept |= {seat: seat for seat in changes if names.get(seat) == before.names.get(seat)}
        places = kept | moves
        self._next_in = still_joined(self.next_in, before.names, names) & {*self.seats}
        self.left = {places[seat] for seat in self.left if seat in places}
        self.next_names = names
        held = {places[seat]: number for seat, number in before.people.items() if seat in places}
        self._keep(self._store.people, held)

    def _keep(self, people: People, held: Mapping[int, int]) -> None:
        """Stores the people, with the seats that each merged record holds for the next round."""
        moved = [
            record._replace(seats=seats)
            for record in people.merged.values()
            if (seats := tuple(sorted(s for s in held if held[s] == record.number))) != record.seats
        ]
        if moved or people is not self._store.people:
            self._store.keep_people(people.changed(moved))

    def _free_to_change(self, changed: Collection[int]) -> set[int]:
        """Those of the changed seats whose new name may apply to the round on the table."""
        table, log = self._play.table, self._play.log
        if log.had_loser:
            return set()
        involved = log.involved(table)
        moves = moves_between(self.now.names, self.next_names)
        moving = {*moves, *moves.values()}
        free = {
            seat
            for seat in {*changed} - moving
            if not (seat in self.now.names and seat in involved)
            and involved.isdisjoint(self.now.seats_of(self.next_names.get(seat, "")))
        }
        # Names that were only typed in the wrong order can be put right together.
        if moving <= {*changed} & {*table.players} - involved:
            free |= moving
        return free

    def _apply_now(self, seats: Collection[int]) -> None:
        names = {seat: self.next_names.get(seat, "") for seat in seats}
        held = self._next().people
        records = {**self.now.people, **{seat: held.get(seat, 0) for seat in seats}}
        self.now = Lineup(with_names(self.now.names, names), records)
