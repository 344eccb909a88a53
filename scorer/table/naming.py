"""Names on seats. A new one may mean a correction, someone else, or a swap of seats."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from scorer.game.names import same_person
from scorer.table.model import Seat, Table
from scorer.table.official import ORGANISERS
from scorer.table.people import People, Person, checked_head_start
from scorer.table.refusals import Reserved, Stale
from scorer.table.seating import add_seat, follow_castles

NameQuestion = Literal["swap", "merge", "correction", "dynasty"]


class Company(NamedTuple):
    """All that a name on a seat can change."""

    table: Table
    people: People
    others: Mapping[str, Table] = {}
    """The other games of its Dynasty, by id."""

    @property
    def seats(self) -> list[Seat]:
        """Those of this game, then of its Dynasty, then of the players who have left."""
        tables = (self.table, *self.others.values())
        return [*(seat for table in tables for seat in table.seats), *self.table.removed]

    @property
    def lookalikes(self) -> list[tuple[Person, Person]]:
        """The pairs to ask about here: those in which the first has a seat."""
        pairs = self.people.lookalikes() if not self.table.is_official else ()
        return [(one, other) for one, other in pairs if self.seat_of(one)]

    def name_at(self, seat: Seat) -> str:
        return self.people.shared(seat.person).name if seat.person else ""

    def seat_of(self, person: Person | None, table: Table | None = None) -> Seat | None:
        ids = self.people.group(person.id) if person else ()
        return next((seat for seat in (table or self.table).seats if seat.person in ids), None)

    def find(self, name: str) -> Person | None:
        """Whoever has this name at the table, in its Dynasty, or else among those who are known."""
        seat = next((one for one in self.seats if same_person(self.name_at(one), name)), None)
        return self.people.shared(seat.person) if seat else self.people.named(name)


def question_about(company: Company, seat_id: str, name: str) -> NameQuestion | None:
    """What to ask before giving this name to this seat, if it could mean two things."""
    seat, known = company.table.seat(seat_id), company.find(name)
    if not name or company.seat_of(known) == seat or company.table.is_official:
        return None
    if company.seat_of(known):
        return "swap"
    if seat.person:
        return "merge" if known else "correction"
    elsewhere = (one for table in company.others.values() for one in table.seats)
    return (
        "dynasty"
        if any(one.line == seat.line and one.board and not one.person for one in elsewhere)
        else None
    )


def name_seat(company: Company, seat_id: str, name: str, meaning: str = "same") -> Company:
    """Give a seat a name, which means the "same" player, an "other" one or a "namesake"."""
    table, people, _others = company
    seat, known = table.seat(seat_id), company.find(name)
    if table.is_official:
        raise Reserved(ORGANISERS)
    if not name:
        return company._replace(table=_seated(table, seat, None))
    rival = company.seat_of(known)
    if seat.person and meaning == "same" and rival in (None, seat):
        if known and not rival:
            people, name = people.merged(seat.person, known.id), known.name
        if people.shared(seat.person).name != name:
            people = people.renamed(seat.person, name)
        company = company._replace(people=people)
        if company.name_at(seat) == name:
            return company
        # They are not this browser's to change, so only the games in hand get the new name.
        company, person = _person(
            company, name, known if known and not rival else people[seat.person]
        )
        return _through_dynasty(company, seat, person)
    company, person = _person(company, name, None if meaning == "namesake" else known)
    if seat.person and not known and people[seat.person].was_called(name):
        company = company._replace(people=company.people.kept_apart(person.id, seat.person))
    is_swap = meaning != "namesake"
    if rival and is_swap:
        table = _seated(table, rival, people.persons.get(seat.person), seat.head_start)
    if meaning == "same" and not (seat.person or rival):
        return _through_dynasty(company, seat, person)
    return company._replace(
        table=_seated(table, seat, person, rival.head_start if is_swap and rival else None)
    )


def add_person(company: Company, name: str, colour: str | None = None) -> Company:
    """Add a seat for someone who has none, with this castle if it is free."""
    if company.table.is_official:
        raise Reserved(ORGANISERS)
    if company.seat_of(known := company.find(name)):
        return company
    company, person = _person(company, name, known)
    is_free = all(seat.colour != colour for seat in company.table.seats)
    seat = Seat(person=person.id, colour=colour if is_free else None, head_start=person.head_start)
    return company._replace(table=add_seat(company.table, seat))


def give_head_start(company: Company, seat_id: str, points: int | None) -> Company:
    """In this game, and in those that its person sits down to from now on."""
    seat, points = company.table.seat(seat_id), checked_head_start(points)
    if company.table.is_official:
        raise Reserved(ORGANISERS)
    if not seat.person:
        raise Stale
    people = company.people.with_head_start(seat.person, points)
    return company._replace(
        table=company.table.with_seat(seat_id, head_start=points), people=people
    )


def _person(company: Company, name: str, known: Person | None) -> tuple[Company, Person]:
    """Someone to seat. A game's people are its host's, so a foreigner gets a namesake there."""
    people = company.people
    near = [seat.person for seat in company.seats if seat.person]
    if known and (known.id not in people.foreign or known.id in map(people.shared_id, near)):
        return company, known
    name = known.name if known else People(people.persons, [*near, *people.known]).free_name(name)
    new = Person(name, head_start=known.head_start if known else 0)
    return company._replace(people=people.with_person(new)), new


def _through_dynasty(company: Company, seat: Seat, person: Person) -> Company:
    """Seat the person wherever this player sat, unless they have another seat there."""
    shared_id = company.people.shared_id

    def renamed(table: Table) -> Table:
        for one in table.seats:
            is_same = shared_id(one.line) == shared_id(seat.line) and (
                seat.person or not one.person
            )
            if is_same and company.seat_of(person, table) in (None, one):
                table = _seated(table, one, person, one.head_start if one.person else None)
        return table

    others = {game_id: renamed(table) for game_id, table in company.others.items()}
    return company._replace(table=renamed(company.table), others=others)


def _seated(
    table: Table, seat: Seat, person: Person | None, head_start: int | None = None
) -> Table:
    """Someone who is in the game already keeps the `head_start` that they have in it."""
    person = person or Person("", "")
    table = table.with_seat(
        seat.id,
        person=person.id,
        plays_for="",
        claim=None if seat.claim == "offered" else seat.claim,
        head_start=person.head_start if head_start is None else head_start,
    )
    return follow_castles(table)
