"""Who people are: their names, the rounds that are theirs, and their forfeits."""

import re
from collections.abc import Iterator

from yfj_device.box.control.base import Result, operation
from yfj_device.box.control.known import checked_name, choice, question
from yfj_device.box.control.phones import PhoneControl
from yfj_device.box.control.replies import Json
from yfj_device.box.control.settings import SettingControl
from yfj_device.box.evening import Evening
from yfj_device.box.roster import records
from yfj_device.errors import BadInput, quoted
from yfj_device.game.names import name_key, same_name, unnamed_seat
from yfj_device.game.people import People, Person
from yfj_device.game.scores import Score, name_of
from yfj_device.settings.kinds import Text

_FORFEIT = Text(40)


class PeopleControl(SettingControl, PhoneControl):
    @operation
    def players(self) -> Result:
        """Everyone who has played, or has a seat or a forfeit, in alphabetical order."""
        scene, book = self._box.scene, self._box.store.book
        scoreboard, in_use = scene.scoreboard(), book.numbers_in_use()
        tonight = set(map(name_key, scoreboard.evening))
        played = (book.people.who(number).name for number in in_use)
        unscored = (name for name in played if not records.is_nameless(name))
        named = scene.settings.names
        names = (*named.values(), *book.people.forfeits, *unscored)
        known = {name_key(name): (name, Score()) for name in names}
        known |= {name_key(name): (name, score) for name, score in scoreboard.all_time.items()}
        seats = {
            name_key(name_of(s, named)): s for s in sorted({*scene.seats, *named}, reverse=True)
        }
        rows = []
        for key, (name, score) in sorted(known.items()):
            person = book.people.find(name)
            rows.append(
                {
                    "name": name,
                    "seat": seats.get(key),
                    "tonight": key in tonight,
                    "rounds": score.rounds,
                    "cups": score.cups,
                    "number": person and person.number,
                    "forfeit": person and book.people.forfeits.get(person.name),
                }
            )
        return Result(rows)

    @operation
    def rename(self, old: str, new: str, ask: bool = False) -> Result:
        """On the seats, in the scores and in the history. If `new` is known, the two are merged.

        With `ask`, a merge gets a question first, and so does a name that is close to another.
        """
        known, new = self._known(), checked_name(new)
        old = known.find(old)
        merging = not same_name(old, new) and self._exists(new)
        new, shared = (known.find(new), self._shared_rounds(old, new)) if merging else (new, 0)
        warning = _sharing(old, new, shared) if shared else None
        if ask and merging:
            text = f"{new} is already known. Merge {old} into {new}? It can be reversed."
            return Result(question(text, [choice("Merge", "rename", old=old, new=new)], warning))
        if ask and (close := [name for name in known.lookalikes(new) if name != old]):
            yes = (choice(f"Yes, {name}", "rename", old=old, new=name, ask=True) for name in close)
            no = choice(f"No, call them {new}", "rename", old=old, new=new)
            return Result(question(f"Is this {' or '.join(close)}?", [*yes, no]))

        def act(evening: Evening) -> list[int]:
            before = evening.roster.next_names
            evening.arrange(lambda roster: roster.rename(old, new))
            after = evening.roster.next_names
            theirs = (seat for seat in {*before, *after} if same_name(name_of(seat, before), old))
            return sorted(seat for seat in theirs if same_name(name_of(seat, after), new))

        seats = self._change(act, failure="nobody was renamed")
        data = {"old": old, "new": new, "merged": merging, "seats": seats, "shared": shared}
        return Result(data, (*filter(None, [warning]), *self._name_notes([new])))

    @operation
    def claim(self, seat: int, name: str) -> Result:
        """Gives someone the rounds that a seat has played tonight with no name."""
        self._check_seat(seat)
        known, name = self._known(), checked_name(name)
        if unnamed_seat(name):
            raise BadInput(f"{quoted(name)} is not a name; say who it was")
        name = known.spelling(name) or name
        rounds = self._change(
            lambda evening: evening.arrange(lambda roster: roster.claim(seat, name)),
            failure="nothing was claimed",
        )
        notes = (*known.lookalike_notes([name]), *self._name_notes([name]))
        return Result({"seat": seat, "name": name, "rounds": rounds}, notes)

    @operation
    def merges(self) -> Result:
        """Those that `unmerge` can reverse, claims included."""
        people = self._box.store.people
        return Result(
            [
                {
                    "number": record.number,
                    "name": record.name,
                    "into": people.who(record.number).name,
                }
                for record in records.reversible_merges(people)
            ]
        )

    @operation
    def unmerge(self, name: str = "", number: int | None = None) -> Result:
        """By a `number` from `merges`, or else the first there with this name on either side."""

        def act(evening: Evening) -> Json:
            people, before = self._box.store.people, evening.roster.next_names
            record = _merged_record(people, name, number)
            person = evening.arrange(lambda roster: roster.unmerge(record.number))
            after = evening.roster.next_names
            return {
                "name": person.name,
                "from": people.who(record.number).name,
                "seats": [seat for seat in before if before[seat] != after.get(seat)],
            }

        data = self._change(act, failure="nothing was reversed")
        return Result(data, self._name_notes())

    @operation
    def forget(self, name: str, ask: bool = False) -> Result:
        """Removes a name for good. The person's rounds stay, as a guest's."""
        former = [record.name for record in records.known_as(self._box.store.people, name)]
        if previous := self._box.scene.previous:  # a restore may have dropped its people
            former += [there for there in previous.names.values() if same_name(there, name)]
        name = former[0] if former else self._known().find(name)
        if records.is_nameless(name):
            raise BadInput(f"{name} has no name to forget")
        if ask:
            warning = "Their rounds stay, as a guest's. This cannot be undone."
            yes = choice(f"Forget {name}", "forget", name=name)
            return Result(question(f"Remove the name {name} from this box?", [yes], warning))

        def act(evening: Evening) -> str | None:
            guest = evening.arrange(lambda roster: roster.forget(name))
            scene = evening.scene
            in_round = guest and scene.table.in_round and guest.name in scene.names.values()
            played = guest and (in_round or self._box.store.book.played(guest.number))
            return guest.name if guest and played else None

        data = {"name": name, "now": self._change(act, failure="nobody was forgotten")}
        word = re.compile(rf"(?<!\w){re.escape(name_key(name))}(?!\w)")
        notes = [
            f"{what} still says {name}; change it with `{command}`"
            for what, text, command in self._free_texts()
            if word.search(name_key(text))
        ]
        notes += self.phones().notes  # this saves the phones' passes, which have names in them
        return Result(data, ("backups and pictures saved elsewhere still have the name.", *notes))

    @operation
    def set_forfeit(self, name: str, forfeit: str) -> Result:
        """What this person does on losing. An empty one goes back to the table's."""
        name = self._known().find(name)
        if unnamed_seat(name):
            raise BadInput(f"{name} has no name yet, and a forfeit belongs to a person")
        try:
            checked = _FORFEIT.parse(forfeit)
        except ValueError as error:
            cause = f" ({error})" if error.args else ""
            problem = f"{quoted(forfeit)} cannot be a forfeit{cause}; use {_FORFEIT.allowed}"
            raise BadInput(problem) from None
        self._change(lambda evening: evening.arrange(lambda r: r.set_forfeit(name, checked)))
        return Result({"name": name, "forfeit": checked or None})

    def _free_texts(self) -> Iterator[tuple[str, str, str]]:
        """What a host has written that may mention someone, and the command that changes it."""
        book = self._box.store.book
        for number, past in enumerate(book.evenings, 1):
            yield f"the title of evening {number}", past.title, f"title {number} TEXT"
        for name, forfeit in book.people.forfeits.items():
            yield f"{name}'s forfeit", forfeit, f"forfeit {name}, TEXT"
        for key, value in self._box.scene.settings.values.items():
            if isinstance(value, tuple):
                yield key, ", ".join(value), f"set {key} TEXT"

    def _exists(self, name: str) -> bool:
        """An unnamed seat counts as someone only once it has played."""
        if unnamed_seat(name):
            return self._box.store.people.find(name) is not None
        return self._known().spelling(name) is not None

    def _shared_rounds(self, one: str, other: str) -> int:
        scene, book = self._box.scene, self._box.store.book
        first, second = book.people.find(one), book.people.find(other)
        shared = book.shared_rounds(first.number, second.number) if first and second else 0
        playing = {name_key(name_of(seat, scene.names)) for seat in scene.table.players}
        return shared + (scene.table.in_round and {name_key(one), name_key(other)} <= playing)


def _sharing(one: str, other: str, rounds: int) -> str:
    together = "1 round" if rounds == 1 else f"{rounds} rounds"
    return (
        f"{one} and {other} played {together} together, so they may be two people. "
        "Once they are merged, such a round counts once."
    )


def _merged_record(people: People, name: str, number: int | None) -> Person:
    merges = records.reversible_merges(people)
    for record in merges:
        if record.number == number or (number is None and same_name(record.name, name)):
            return record
    for record in merges:  # by the claimant's name, since many claims are of one seat
        if number is None and people.who(record.number) == people.find(name):
            return record
    fix = "`merges` lists those that can be reversed"
    raise BadInput(f"{quoted(name or number)} has not been merged into anyone; {fix}")
