"""The one check of every state in a backup. It comes before anything is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC
from typing import Any

from msgspec import Raw, convert, json, to_builtins
from msgspec.structs import replace

from scorer.table.model import Table
from scorer.table.official import on_its_own
from scorer.table.people import People
from scorer.table.results import PlayerResult
from scorer.tournament.event import Event
from webapp.backup.archive import BackedUpGame, BackupReader, DamagedBackup, NewerBackup
from webapp.storage.store import StateForm
from webapp.storage.versions import Version, scores_of


@dataclass
class Arrival:
    """A game of the file, without its state, since thousands of states would not fit in memory."""

    alias: str
    entry: BackedUpGame
    people: list[str]
    slots: frozenset[str]
    """Those of a tournament."""
    tables: "dict[str, Arrival]" = field(default_factory=dict)

    @property
    def identity(self) -> tuple[str, str]:
        return self.entry.kind, self.entry.created.isoformat()

    def version(self, people: People) -> Version:
        tables = {slot: one.version(people) for slot, one in self.tables.items()}
        return Version(self.entry.ancestry.split(), scores_of(self.entry.results, people), tables)


def state_of(entry: BackedUpGame, forms: Mapping[str, StateForm]) -> Any:
    """A table that comes without its tournament is an ordinary game."""
    if entry.kind not in forms:
        raise NewerBackup
    state = json.decode(entry.state, type=forms[entry.kind].state)
    if isinstance(state, Table):
        return state if entry.placing.event else on_its_own(state)
    if entry.placing.event or entry.placing.dynasty:
        raise DamagedBackup
    return state


def check(backup: BackupReader, forms: Mapping[str, StateForm]) -> tuple[list[Arrival], People]:
    """The file's games, with each tournament's tables inside it, and its people."""
    arrivals = {}
    for alias in backup.game_ids:
        state = state_of(entry := backup.game(alias), forms)
        forms[entry.kind].check(state)
        for photo_id in entry.photos:
            backup.photo(photo_id)
        if entry.seal != entry.checksum or not entry.results:
            results = to_builtins(forms[entry.kind].results(state))
            entry = replace(entry, results=convert(results, list[PlayerResult]))
        arrivals[alias] = Arrival(
            alias,
            replace(entry, state=Raw(), created=entry.created.astimezone(UTC)),
            list(forms[entry.kind].people(state)),
            frozenset(state.terms if isinstance(state, Event) else ()),
        )
    people = backup.people()
    for one in arrivals.values():
        event, slot = one.entry.placing.event, one.entry.placing.slot
        if not people.persons.keys() >= set(one.people):
            raise DamagedBackup
        if event and slot in arrivals[event].slots:
            arrivals[event].tables[slot] = one
    return [one for one in arrivals.values() if not one.entry.placing.event], people
