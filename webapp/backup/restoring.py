"""Adds a backup's games to a browser's own, going by what each version descends from."""

import re
import threading
import time
from collections import defaultdict
from contextlib import suppress
from enum import Enum, auto

from msgspec import json
from msgspec.structs import replace

from scorer.rules.ranking import DYNASTY_GAMES
from scorer.table.matching import match_people
from scorer.table.people import People
from webapp.backup.archive import ID, BackupReader
from webapp.backup.checking import Arrival, state_of
from webapp.storage.copies import note_visit, take_over, version_of
from webapp.storage.database import CannotSave
from webapp.storage.groups import Placing, new_id
from webapp.storage.store import Game, Store
from webapp.storage.versions import Ahead, Rival

# A page sends a slow restore again, and the repeat must see all that the first one added.
one_at_a_time = threading.Lock()
_COMMIT_SECONDS, _PAUSE_SECONDS = 0.05, 0.001
_QUOTED_ID = re.compile(f'"({ID})"'.encode())


class Fate(Enum):
    """What becomes of one game of the file, or of a tournament with all its tables."""

    PRESENT = auto()
    """It is here already, as it was or changed since."""
    UPDATED = auto()
    """The file's version descends from the one here, and replaces it."""
    ASKED = auto()
    """Both versions have changes of their own."""
    ADDED = auto()


_FATES = {Ahead.THEIRS: Fate.UPDATED, Ahead.BOTH: Fate.ASKED}


class Restoration:
    """One restore of checked games. Use it while holding `one_at_a_time`."""

    def __init__(
        self, store: Store, browser: str, backup: BackupReader, games: list[Arrival], theirs: People
    ) -> None:
        self._store, self._browser, self._backup, self._games = store, browser, backup, games
        here = defaultdict(list)
        rivals = (one.id for one in store.versions.rivals(browser) if one.from_file)
        for game_id in (*store.groups.within_reach(browser), *rivals):
            here[store.identity(game_id)].append(game_id)
        self._ours, seen_as = store.people.of(browser), dict[str, str]()
        self.fates, self._ids = {}, dict[str, str]()
        for one in games:
            self.fates[one.alias] = self._fate(one, here[one.identity], theirs)
            for own in store.summaries.results(self._ids.get(one.alias, "")):
                seat = (r.person for r in one.entry.results if r.player_id == own.player_id)
                seen_as |= dict.fromkeys(
                    seat if own.person in self._ours.persons else (), own.person
                )
        entrants = {
            person for one in games if one.entry.kind == "tournament" for person in one.people
        }
        self._people, self._person_ids = match_people(theirs, self._ours, entrants, seen_as)
        self._stored = set(self._ours.persons)

    def write(self) -> None:
        """Commit often, so that other phones go on. A tournament is in one commit."""
        waiting = [one for one in self._games if self.fates[one.alias] in (Fate.ADDED, Fate.ASKED)]
        written: list[str] = []
        try:
            while len(written) < len(waiting):
                with self._store.own_commit():
                    deadline = time.monotonic() + _COMMIT_SECONDS
                    while len(written) < len(waiting) and time.monotonic() < deadline:
                        written.append(self._add_or_ask(waiting[len(written)]))
                time.sleep(_PAUSE_SECONDS)  # Locks are not fair, so a waiting request needs this.
            with self._store.transaction():
                for one in (one for one in self._games if self.fates[one.alias] is Fate.UPDATED):
                    take_over(self._store, self._ids[one.alias], self._add(one).id)
                self._join_dynasties()
                renamed = {one: self._people.persons[one] for one in self._ours.persons}
                self._store.people.save(self._browser, self._ours, People(renamed))
        except Exception:
            with suppress(CannotSave), self._store.own_commit():
                for game_id in written:
                    self._store.delete(game_id)
            raise

    def _fate(self, arrival: Arrival, versions: list[str], theirs: People) -> Fate:
        """Also notes the id of the game's version here, which leaves `versions`."""
        fates = {}
        for one in versions:
            ahead = version_of(self._store, one).compared_with(arrival.version(theirs))
            # No copy changes a tournament's table, since it may have been given other rules.
            is_table = self._store.groups.placing(one).event
            fates[one] = Fate.PRESENT if is_table else _FATES.get(ahead, Fate.PRESENT)
        if not fates:
            return Fate.ADDED
        versions.remove(
            self._ids.setdefault(arrival.alias, min(fates, key=lambda v: fates[v].value))
        )
        return fates[self._ids[arrival.alias]]

    def _add_or_ask(self, arrival: Arrival) -> str:
        game, store = self._add(arrival), self._store
        if self.fates[arrival.alias] is Fate.ASKED:
            store.versions.add_rival(self._browser, Rival(game.id, self._ids[arrival.alias], True))
            return game.id
        self._ids[arrival.alias] = game.id
        if arrival.entry.listed or not arrival.entry.placing.dynasty:
            store.list_game(self._browser, game)
        for slot, table in store.groups.tables(game.id).items() if arrival.tables else ():
            if slot in arrival.tables and arrival.tables[slot].entry.listed:
                note_visit(store, self._browser, store.get(table))
        return game.id

    def _add(self, arrival: Arrival) -> Game:
        """Write a game under a new link, with its people, its photos and its tables."""
        store, entry = self._store, self._backup.game(arrival.alias)
        photos = {one: new_id() for one in entry.photos}

        def renewed(found: re.Match[bytes]) -> bytes:
            old = found[1].decode()
            return f'"{photos.get(old) or self._person_ids.get(old, old)}"'.encode()

        form = store.form(entry.kind)
        text = _QUOTED_ID.sub(renewed, json.encode(state_of(entry, store.forms)))
        game = Game(entry.kind, json.decode(text, type=form.state), created=arrival.entry.created)
        for person in arrival.people:
            self._add_person(self._person_ids[person])
        store.add(game, entry.ancestry.split())
        for old, photo_id in photos.items():
            store.add_photo(game.id, self._backup.photo(old), photo_id)
        ids = self._person_ids
        store.summarise(
            game, [replace(r, person=ids.get(r.person, r.person)) for r in arrival.entry.results]
        )
        for slot, table in arrival.tables.items():
            store.groups.place(self._add(table).id, Placing(event=game.id, slot=slot))
        form.complete(store, game.id)
        return game

    def _add_person(self, person_id: str) -> None:
        if person_id and person_id not in self._stored:
            self._stored.add(person_id)
            person, link = self._people.persons[person_id], self._people.links.get(person_id, "")
            self._store.people.put(person, self._browser)
            if link or not person.is_entrant:
                self._store.people.know(self._browser, person_id, link)
            self._add_person(person.same_as or link)

    def _join_dynasties(self) -> None:
        """A game returns to its place, unless another has been played in it."""
        groups, keys = self._store.groups, defaultdict[str, str](new_id)
        placed = [
            (one.entry, self._ids[one.alias]) for one in self._games if one.entry.placing.dynasty
        ]
        for entry, game_id in placed:
            if key := groups.placing(game_id).dynasty:
                keys[entry.placing.dynasty] = key
        for entry, game_id in placed:
            key, follows = keys[entry.placing.dynasty], entry.placing.follows
            own = groups.placing(game_id)
            if not (own.dynasty or own.event) and len(groups.dynasty(key)) < DYNASTY_GAMES:
                is_borrowed = not self._store.summaries.visitors(game_id)
                groups.place(game_id, Placing(key, follows and keys[follows], is_borrowed))
