"""All that is known about formats 1 to 3, of the database and of backups.

In those a person's id was at first a hash of their name, which each seat also kept. A Dynasty's
games, and a tournament and its tables, held each other's ids.
"""

import hashlib
import logging
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from json import dumps, loads
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from scorer.common.zips import GuardedZip
from scorer.game.names import name_key, same_person, told_apart
from scorer.rules.options import DUEL_SIZE, STANDARD_SIZE, SWITCHES
from scorer.table.model import MOST_SEATS, Table
from scorer.table.people import Person, person_id
from scorer.table.standings import standings_of
from scorer.tournament.event import Event, check_event
from webapp.storage.changes import State, StateChange
from webapp.storage.database import Database
from webapp.storage.groups import Groups, Placing, new_id
from webapp.storage.people import StoredPeople
from webapp.storage.steps import StepChange

_MOST_COPIES = 4
_SIGNS: tuple[Callable[[State, State], bool], ...] = (
    lambda one, other: one["person"] == other["person"] != "",
    lambda one, other: one["id"] == other["id"],
    lambda one, other: (
        one["colour"] is not None
        and one["colour"] == other["colour"]
        and not (one["name"] and other["name"])
    ),
)
"""What showed a player to be someone from an earlier game of the Dynasty, surest first."""


@dataclass
class OldGame:
    """A game without its kingdoms, since thousands of whole states would not fit in memory."""

    id: str
    kind: str
    created: str
    state: State
    browsers: list[str]
    """Those that list it. The first is its host."""
    source: str = ""
    """For a table that two tournaments shared: the game of which this is the second one's copy."""
    placing: Placing = field(default_factory=Placing)
    seats: dict[str, State] = field(default_factory=dict)
    """By seat, the fields that only the other games give."""

    def __post_init__(self) -> None:
        if self.kind == "kingdomino":
            if len(self.state["players"]) > MOST_SEATS:
                raise ValueError("No game had so many players.")
            players = [one | {"board": None} for one in _with_people(self.state["players"])]
            self.state = self.state | {"players": players, "unread": [], "left_out": []}
        elif self.kind != "tournament":
            self.state = {}


class Upgrade:
    """Works out who is who and what belongs where, and then converts one state at a time."""

    def __init__(self, games: Iterable[OldGame]) -> None:
        self.games = {one.id: one for one in sorted(games, key=lambda one: one.created)}
        self.persons: dict[str, tuple[Person, str]] = {}
        """By id, each with their keeper."""
        self.known: dict[tuple[str, str], str] = {}
        """Whom a person counts for in a browser, by browser and person."""
        self.ids: dict[tuple[str, str], str] = {}
        """Each person's new id, by game and old id."""
        self._events: dict[str, Event] = {}
        tables = [one for one in self.games.values() if one.kind == "kingdomino"]
        self._find_people(tables, self._find_dynasties(tables))
        for game in [one for one in self.games.values() if one.kind == "tournament"]:
            self._events[game.id] = self._event(game)

    def state(self, game_id: str, old: State) -> bytes:
        game = self.games[game_id]
        if game.kind != "kingdomino":
            return json.encode(self._events.get(game_id, old))
        seats = [self._seat(game, one) for one in _with_people(old["players"])]
        new: State = old | {
            "seats": [seat | game.seats.get(seat["id"], {}) for seat in seats],
            "removed": [self._seat(game, one) for one in _with_people(old.get("gone", []))][::-1],
            "rules": _rules(old["rules"]),
            "unread": [one | {"seat": one["player"]} for one in old["unread"]],
            "more_may_come": old.get("more_may_come", False),
            "games_before": len(old["earlier"]),
        }
        for seat in new["seats"]:
            seat["extra"] += seat.get("penalty", 0)
        table = json.decode(json.encode(new), type=Table)
        return json.encode(_at_its_old_size(table, old.get("format", 1)))

    def _seat(self, game: OldGame, player: State) -> State:
        board = player.get("board") or {}
        views = [one | {"id": f"{board['id']}-{n}"} for n, one in enumerate(board.get("views", []))]
        return player | {
            "person": player["person"] and self._person(game, player),
            "board": board | {"views": views} if board else None,
            "claim": board.get("seat"),
            "extra": player.get("extra", 0),
        }

    def _person(self, game: OldGame, player: State) -> str:
        key = game.source or game.id, player["person"]
        if key not in self.ids:
            person = Person(player["name"])
            self.ids[key], self.persons[person.id] = person.id, (person, "".join(game.browsers[:1]))
        return self.ids[key]

    def _find_dynasties(self, tables: list[OldGame]) -> list[list[OldGame]]:
        dynasties: dict[str, list[OldGame]] = {}
        leading = {game.state["rematch"]: game for game in reversed(tables)}
        for game in tables:
            earlier = [self.games[one] for one in game.state["earlier"] if one in self.games]
            before = earlier[-1] if earlier else None
            if before and dynasties.get(before.placing.dynasty, [None])[-1] is before:
                following = before.state["rematch"]
                if following == game.id or following not in self.games:
                    game.placing = before.placing
            if not game.placing.dynasty and "event" not in game.state:
                follows = leading[game.id].placing.dynasty if game.id in leading else ""
                game.placing = Placing(new_id(), follows)
            dynasties.setdefault(game.placing.dynasty or game.id, []).append(game)
        return list(dynasties.values())

    def _find_people(self, tables: list[OldGame], dynasties: list[list[OldGame]]) -> None:
        """An old id is one person as far as a browser or a Dynasty joins their games."""
        joined: dict[tuple[str, str], tuple[str, str]] = {}

        def root(key: tuple[str, str]) -> tuple[str, str]:
            while joined.setdefault(key, key) != key:
                joined[key] = joined[joined[key]]
                key = joined[key]
            return key

        tables = sorted(tables, key=lambda one: one.state.get("played", one.created))
        seated = [(g, one) for g in tables for one in g.state["players"] if one["person"]]
        for game, player in seated:
            for circle in filter(None, (*game.browsers, game.placing.dynasty)):
                joined[root((game.id, player["person"]))] = root((circle, player["person"]))
        found: dict[tuple[str, str], str] = {}
        for game, player in seated:
            key = game.id, player["person"]
            new = self.ids[key] = found.get(root(key)) or self._person(game, player)
            found[root(key)], (person, keeper) = new, self.persons[new]
            self.persons[new] = person.called(player["name"]), keeper
            self.known |= dict.fromkeys(product(game.browsers, [new]), "")
        for games in dynasties:
            self._keep_sums(games)

    def _keep_sums(self, games: list[OldGame]) -> None:
        """Before format 3 a new name on a seat was the same player, and a castle told one too."""
        last: dict[str, State] = {}
        for game in games:
            lines: dict[str, str] = {}
            seats_tell = game.state.get("format", 1) < 3
            for sign, one, line in product(_SIGNS, game.state["players"], last):
                is_free = one["id"] not in lines and line not in lines.values()
                may_be = seats_tell or one["person"] == last[line]["person"]
                if is_free and may_be and sign(one, last[line]):
                    lines[one["id"]] = line
            for one in game.state["players"]:
                own = self._person(game, one) if one["person"] else one["id"]
                line = lines.get(one["id"]) or (new_id() if own in last else own)
                game.seats[one["id"]], last[line] = {"plays_for": line * (line != own)}, one

    def _event(self, game: OldGame) -> Event:
        old = game.state
        entrants = {one["id"]: one | {"id": person_id()} for one in old["players"]}
        for one in entrants.values():
            self.persons[one["id"]] = Person(one["name"], one["id"], is_entrant=True), ""
        rounds = [
            {
                "id": drawn["id"],
                "is_final": drawn["final"],
                "tables": [self._table(game, drawn, one, entrants) for one in drawn["tables"]],
                "byes": [entrants[one]["id"] for one in drawn["byes"]],
                "penalties": {
                    entrants[p]["id"]: n for p, n in drawn["penalties"].items() if p in entrants
                },
            }
            for drawn in old["rounds"]
        ]
        new = {"entrants": [*entrants.values()], "rounds": rounds, "rules": _rules(old["rules"])}
        check_event(event := json.decode(json.encode(old | new), type=Event))
        return event

    def _table(self, event: OldGame, drawn: State, table: State, entrants: State) -> State:
        """Find each drawn player's seat by their name, or else by the id that the draw gave it."""
        game = self.games.get(table["game"])
        if game and game.placing.event:
            game = OldGame(new_id(), game.kind, game.created, game.state, [], source=game.id)
            self.games[game.id] = game
        seats: dict[str, State] = {}
        for by_name, old in product((True, False), table["players"]):
            for one in game.state["players"] if game else ():
                fits = (
                    same_person(one["name"], entrants[old]["name"]) if by_name else one["id"] == old
                )
                if fits and old not in seats and one not in seats.values():
                    seats[old] = one
        if game:
            game.placing = Placing(event=event.id, slot=f"{drawn['id']}-{table['number']}")
            for old, one in seats.items():
                person, penalty = entrants[old]["id"], drawn["penalties"].get(old, 0)
                game.seats[one["id"]] = {"person": person, "is_drawn": True, "penalty": penalty}
                counts_for = one["person"] and self._person(game, one)
                self.known |= dict.fromkeys(product(game.browsers, [person]), counts_for)
        ids = {old: seats[old]["id"] if old in seats else new_id() for old in table["players"]}
        return {"number": table["number"], "seats": {ids[p]: entrants[p]["id"] for p in ids}}


class OldBackup(Upgrade):
    """Gives the files of an old backup as format 4 has them."""

    def __init__(self, archive: GuardedZip, ids: list[str]) -> None:
        self._archive, self._entries = archive, dict[str, bytes]()
        entries = ((one, archive.read_json(f"games/{one}.json")) for one in ids)
        super().__init__(
            OldGame(id_, e["kind"], e["created"], e["state"], ["-"]) for id_, e in entries
        )
        if len(self.games) > _MOST_COPIES * len(ids):
            raise ValueError("Too many tournaments share their tables.")

    def entry(self, game_id: str) -> bytes:
        """A restore asks twice, so it is kept, in a tenth of its size."""
        if game_id not in self._entries:
            self._entries[game_id] = zlib.compress(self._converted(game_id), 1)
        return zlib.decompress(self._entries[game_id])

    def _converted(self, game_id: str) -> bytes:
        game = self.games[game_id]
        old = self._archive.read_json(f"games/{game.source or game_id}.json")
        new = {
            "state": Raw(self.state(game_id, old["state"])),
            "ancestry": " ".join([*old.get("ancestry", ()), _old_mark(old["state"])]),
            "listed": old.get("listed", True) and not game.source,
            "placing": game.placing,
        }
        return json.encode(old | new)

    def people(self) -> bytes:
        links = {person: to for (_, person), to in self.known.items() if to}
        return json.encode({"persons": [one for one, _ in self.persons.values()], "links": links})


def _old_mark(state: State) -> str:
    """The mark of a state in the ancestry of format 3, which left out the ids of links."""
    text = re.sub(r'"[\w-]{22}"', "null", dumps(state, separators=(",", ":")), flags=re.ASCII)
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def upgrade_database(db: Database) -> None:
    """Convert the games of format 3, once the tables of format 4 are there."""
    games = []
    for game_id, kind, created in db.rows("SELECT id, kind, created FROM games"):
        browsers = db.column("SELECT browser FROM visits WHERE game = ? ORDER BY rowid", game_id)
        try:
            game = OldGame(game_id, kind, created, _stored(db, game_id), browsers)
            if kind == "tournament":
                Upgrade([game])
            games.append(game)
        except Exception:
            _set_aside(db, game_id)
    upgrade, groups, people = Upgrade(games), Groups(db), StoredPeople(db)
    for game in sorted(upgrade.games.values(), key=lambda one: not one.source):
        old = _copied(db, game) if game.source else _stored(db, game.id)
        try:
            new = upgrade.state(game.id, old)
        except Exception:
            _set_aside(db, game.id)
            continue
        _upgrade_steps(db, upgrade, game, old)
        marks = db.column("SELECT earlier FROM ancestry WHERE game = ?", game.id)
        db.write("REPLACE INTO ancestry VALUES (?, ?)", game.id, " ".join([*marks, _old_mark(old)]))
        db.write("UPDATE games SET state = ? WHERE id = ?", new.decode(), game.id)
        db.write("INSERT OR IGNORE INTO unsummarised VALUES (?)", game.id)
        groups.place(game.id, game.placing)
        if game.kind == "tournament":
            groups.add_screen(game.id, old["screen"])
    for person, keeper in upgrade.persons.values():
        people.put(person, keeper)
    for (browser, one), counts_for in upgrade.known.items():
        people.know(browser, one, counts_for)
    seen = [(game_id, new) for (game_id, _old), new in upgrade.ids.items()]
    db.write_each("INSERT OR IGNORE INTO appearances VALUES (?, ?, 0)", seen)


def _upgrade_steps(db: Database, upgrade: Upgrade, game: OldGame, old: State) -> None:
    """Walk back through the old states, and note how their new forms differ."""
    steps = db.rows("SELECT id, change FROM steps WHERE game = ? ORDER BY id DESC", game.id)
    after = json.decode(upgrade.state(game.id, old)) if steps else {}
    for step, packed in steps:
        try:
            old = StateChange(**loads(zlib.decompress(packed))).reverted(old)
            before = json.decode(upgrade.state(game.id, old))
            if game.placing.event and len(before["seats"]) != len(after["seats"]):
                raise ValueError("The organiser has changed its seats since.")
        except Exception:
            db.write("DELETE FROM steps WHERE game = ? AND id <= ?", game.id, step)
            return
        change, after = StepChange(StateChange.between(before, after)), before
        db.write("UPDATE steps SET parts = ?, change = ? WHERE id = ?", *change.packed(), step)
    db.write("DELETE FROM steps WHERE game = ? AND parts = '[]'", game.id)


def _stored(db: Database, game_id: str) -> Any:
    return loads(db.column("SELECT state FROM games WHERE id = ?", game_id)[0])


def _copied(db: Database, game: OldGame) -> Any:
    (text,) = db.column("SELECT state FROM games WHERE id = ?", game.source)
    db.write("INSERT INTO games VALUES (?, ?, ?, 1, '')", game.id, game.kind, game.created)
    for photo in db.column("SELECT id FROM photos WHERE game = ?", game.source):
        text = text.replace(photo, copy := new_id())
        db.write(
            "INSERT INTO photos SELECT ?, ?, jpeg FROM photos WHERE id = ?", copy, game.id, photo
        )
    return loads(text)


def _set_aside(db: Database, game_id: str) -> None:
    """Format 3 restored states that it could not show. They are kept, as an unlisted kind."""
    logging.getLogger(__name__).warning("A stored game is damaged, and was set aside.")
    db.write("UPDATE games SET kind = 'damaged ' || kind WHERE id = ?", game_id)


def _with_people(players: list[State]) -> list[State]:
    """Give each player a `person`. Formats 1 and 2 had none, and could hold a name twice."""
    called = (one["name"] or one["colour"] or str(seat) for seat, one in enumerate(players, 1))
    names = zip(players, told_apart(called, "{} {}"), strict=True)
    return [
        one | {"name": name, "person": one.get("person") or _hashed(name)}
        if one["name"]
        else one | {"person": ""}
        for one, name in names
    ]


def _hashed(name: str) -> str:
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:16]


def _rules(old: State) -> State:
    return old | {"ruleset": old.get("rules"), "switches": sorted(filter(old.get, SWITCHES))}


def _at_its_old_size(table: Table, stored_format: int) -> Table:
    """In format 1 any wide kingdom made a duel. Two of Queendomino made a full table till 3."""
    if not (table.more_may_come or (stored_format == 1 and table.boards[2:])):
        return table
    kingdoms = [one.kingdom.trimmed() for one in standings_of(table).entries]
    if stored_format == 1 and any(max(one.height, one.width) > STANDARD_SIZE for one in kingdoms):
        table = replace(table, rules=replace(table.rules, size=table.rules.size or DUEL_SIZE))
    is_full = len(table.seats) >= table.rules.options.for_game(kingdoms).most_players
    is_large = table.rules.options.for_game(kingdoms).size != standings_of(table).options.size
    return replace(table, more_may_come=False) if is_full and is_large else table
