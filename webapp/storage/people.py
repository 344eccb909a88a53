"""People, the games that they appear in, and what each browser has said about them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct, json

from scorer.table.people import People, Person
from webapp.storage.database import Database

_AMONG = "IN (SELECT value FROM json_each(?))"
_KNOWN = """
    SELECT person FROM known WHERE browser = ? AND EXISTS (
        SELECT 1 FROM appearances AS seen CROSS JOIN visits USING (game)
        WHERE seen.person = known.person AND seated AND visits.browser = known.browser
    ) ORDER BY rowid
"""
_WITH_THEIR_MERGES = """
    WITH RECURSIVE near (id) AS (
        SELECT value FROM json_each(?)
        UNION SELECT same_as FROM near JOIN people USING (id) WHERE same_as != ''
        UNION SELECT people.id FROM near JOIN people ON same_as = near.id
    ) SELECT keeper, state FROM near JOIN people USING (id) ORDER BY people.rowid
"""
_UNUSED = """
    SELECT id FROM people AS one
    WHERE NOT EXISTS (SELECT 1 FROM appearances WHERE person = one.id)
    AND id NOT IN (SELECT same_as FROM people UNION SELECT counts_for FROM known)
"""
_decode = json.Decoder(Person).decode


class PeopleChange(Struct, frozen=True):
    """What one step changed, before and after."""

    persons: list[tuple[Person, Person]] = []
    links: dict[str, tuple[str, str]] = {}


class StoredPeople:
    """Call the methods that write inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, browser: str, ids: Iterable[str] = (), host: str | None = None) -> People:
        """Those whom a browser knows, and these. At a game, also those whom its host knows."""
        host = browser if host is None else host
        known = [p for one in dict.fromkeys([host, browser]) for p in self._db.column(_KNOWN, one)]
        query = "SELECT person, counts_for FROM known WHERE browser = ? AND counts_for != ''"
        links = dict(self._db.rows(query, browser))
        apart = self._db.rows("SELECT one, other FROM apart WHERE browser = ?", browser)
        rows = self._db.rows(_WITH_THEIR_MERGES, _listed([*known, *links, *links.values(), *ids]))
        kept = [(keeper, _decode(state)) for keeper, state in rows]
        return People(
            {one.id: one for _, one in kept},
            list(dict.fromkeys(known)),
            links,
            frozenset(map(frozenset, apart)),
            {one.id for keeper, one in kept if one.is_entrant or keeper != host},
            partial(self._owns, browser),
            self._have_met,
        )

    def in_game(self, game_id: str) -> list[str]:
        return self._db.column("SELECT person FROM appearances WHERE game = ?", game_id)

    def put(self, person: Person, keeper: str = "") -> None:
        """Add or change someone. Their keeper is the browser that may always change them."""
        self._db.write(
            "INSERT INTO people VALUES (?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET same_as = excluded.same_as, state = excluded.state",
            *(person.id, keeper, person.same_as, json.encode(person).decode()),
        )

    def know(self, browser: str, person: str, counts_for: str = "") -> None:
        self._db.write(
            "INSERT INTO known VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET counts_for = excluded.counts_for",
            *(browser, person, counts_for),
        )

    def save(self, browser: str, old: People, new: People, host: str | None = None) -> PeopleChange:
        """Write what differs. Whoever is new belongs to the host, if a game has seated them."""
        changed = [one for one in new.persons.values() if one != old.persons.get(one.id)]
        for one in changed:
            is_stand_in = host is None or one.id in new.links.values()
            self.put(one, browser if is_stand_in else host or browser)
        links = {p: (old.links.get(p, ""), to) for p, to in new.links.items()}
        change = PeopleChange(
            [(old.persons[one.id], one) for one in changed if one.id in old.persons],
            {person: both for person, both in links.items() if both[0] != both[1]},
        )
        for person, (_before, after) in change.links.items():
            self.know(browser, person, after)
        for pair in new.apart - old.apart:
            self._db.write("INSERT INTO apart VALUES (?, ?, ?)", browser, min(pair), max(pair))
        if change.persons:
            self._db.write("UPDATE settings SET value = value + 1 WHERE name = 'names_revision'")
        return change

    def revert(self, browser: str, change: PeopleChange) -> None:
        """Take a step back, apart from what has changed again since."""
        now = people = self.of(browser, [one.id for one, _ in change.persons])
        for before, after in change.persons:
            if now.persons.get(after.id) == after and not before.same_as:
                people = people.with_person(before)
        for person, (was, to) in change.links.items():
            people = people.linked(person, was) if now.links.get(person) == to else people
        self.save(browser, now, people)

    def revision(self) -> int:
        """Rises whenever someone is renamed or merged."""
        return int(self._db.column("SELECT value FROM settings WHERE name = 'names_revision'")[0])

    def note_appearances(self, game_id: str, seated: Mapping[str, bool]) -> None:
        """Those who have left a game stay noted, since its Undo may bring them back."""
        self._db.write("UPDATE appearances SET seated = 0 WHERE game = ? AND seated", game_id)
        statement = "REPLACE INTO appearances SELECT ?, id, ? FROM people WHERE id = ?"
        self._db.write_each(statement, [(game_id, is_in, one) for one, is_in in seated.items()])

    def introduce(self, game_id: str) -> None:
        """Make a game's players known to each browser that has opened it."""
        query = """
            SELECT browser, person FROM visits JOIN appearances USING (game)
            WHERE game = ? AND seated AND NOT EXISTS (
                SELECT 1 FROM known WHERE browser = visits.browser AND person = appearances.person
            )
        """
        for browser, person in self._db.rows(query, game_id):
            people = self.of(browser, [person])
            self.know(browser, person)
            self.save(browser, people, people.introduced(person))

    def forget_unused(self) -> None:
        """A name goes with the last game that needs it."""
        while unused := self._db.column(_UNUSED):
            self._db.write(f"DELETE FROM people WHERE id {_AMONG}", _listed(unused))

    def _owns(self, browser: str, ids: Sequence[str]) -> bool:
        """Whether it is their keeper, or has opened every game that they play in."""
        if self._db.rows("SELECT 1 FROM people WHERE id = ? AND keeper = ?", ids[0], browser):
            return True
        query = f"""
            SELECT 1 FROM appearances WHERE person {_AMONG} AND seated AND NOT EXISTS (
                SELECT 1 FROM visits WHERE browser = ? AND game = appearances.game
            ) LIMIT 1
        """
        return not self._db.rows(query, _listed(ids), browser)

    def _have_met(self, ids: Collection[str], others: Collection[str]) -> bool:
        query = f"""
            SELECT 1 FROM appearances AS one CROSS JOIN appearances AS other USING (game)
            WHERE one.person {_AMONG} AND other.person {_AMONG} AND one.seated AND other.seated
            LIMIT 1
        """
        return bool(self._db.rows(query, _listed(ids), _listed(others)))


def _listed(ids: Iterable[str]) -> str:
    return json.encode(list(ids)).decode()
