"""Adds a backup's games to a browser's own, going by what each version descends from."""

import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from webapp.backup.archive import BackupReader, NewerBackup, damage_reported, with_ids
from webapp.backup.versions import take_state
from webapp.games.kinds import GameKind
from webapp.storage.ancestry import Rival
from webapp.storage.database import CannotSave
from webapp.storage.store import Store, new_id
from webapp.storage.summaries import PlayerResult

# A page sends a slow restore again, and the repeat must see all that the first one added.
_one_at_a_time = threading.Lock()
_PAUSE_SECONDS = 0.001


class Fate(Enum):
    """What becomes of one game of the file."""

    ADDED = auto()
    PRESENT = auto()
    """It is here already, as it was or changed since."""
    UPDATED = auto()
    """The file's version descends from the one here, and replaces it."""
    ASKED = auto()
    """Both versions have changes of their own."""


@dataclass(frozen=True)
class _Arrival:
    """A game of the file, without its state, since thousands of states would not fit in memory."""

    alias: str
    kind: GameKind
    created: datetime
    ancestry: list[str]
    results: list[PlayerResult]


def restore(
    store: Store, browser: str, backup: BackupReader, kinds: Mapping[str, GameKind]
) -> list[Fate]:
    """The whole file is read and scored before anything is written."""
    arrivals = [_check(backup, alias, kinds) for alias in backup.game_ids]
    # A tournament comes after its tables, so that an interrupted restore leaves no dead link.
    arrivals.sort(key=lambda one: one.kind.includes is not None)
    with _one_at_a_time:
        here = _own_games(store, browser, kinds)
        fates = {one.alias: _fate(store, one, here[one.created]) for one in arrivals}
        # Games refer to each other, so each needs its id before any is written.
        ids = {alias: game_id for alias, (_, game_id) in fates.items()}
        written: list[str] = []
        try:
            for one in arrivals:
                fate, game_id = fates[one.alias]
                if fate in (Fate.ADDED, Fate.ASKED):
                    written.append(_add(store, browser, backup, one, ids, fate))
            with store.transaction():
                for one in arrivals:
                    fate, game_id = fates[one.alias]
                    if fate is Fate.UPDATED:
                        _update(store, backup, one, ids)
                    elif fate is Fate.ADDED:
                        one.kind.restored(store.get(game_id), None)
        except Exception:
            with suppress(CannotSave), store.own_commit():
                for game_id in written:
                    store.delete(game_id)
            raise
    return [fate for fate, _ in fates.values()]


def own_game_ids(store: Store, browser: str, kinds: Mapping[str, GameKind]) -> list[str]:
    """A browser's games, and those that belong to them, such as a tournament's tables."""
    ids = []
    for game in store.summaries.games(browser):
        ids.append(game.id)
        if game.kind in kinds and (includes := kinds[game.kind].includes):
            ids += includes(store.get(game.id))
    return list(dict.fromkeys(ids))


def _own_games(
    store: Store, browser: str, kinds: Mapping[str, GameKind]
) -> defaultdict[datetime, list[str]]:
    """By when each was begun, which is the same in every copy of a game while its id is not."""
    games: defaultdict[datetime, list[str]] = defaultdict(list)
    rivals = [rival.id for rival in store.ancestry.rivals(browser)]
    for game_id in [*own_game_ids(store, browser, kinds), *rivals]:
        if created := store.created(game_id):
            games[created].append(game_id)
    return games


def _check(backup: BackupReader, alias: str, kinds: Mapping[str, GameKind]) -> _Arrival:
    entry = backup.game(alias)
    if entry.game.kind not in kinds:
        raise NewerBackup
    for photo_id in entry.photos:
        backup.photo(photo_id)
    kind = kinds[entry.game.kind]
    with damage_reported():
        results = list(kind.results(entry.game))
    return _Arrival(alias, kind, entry.game.created, entry.ancestry, results)


def _fate(store: Store, arrival: _Arrival, versions: list[str]) -> tuple[Fate, str]:
    """The game's fate, and the id of its version here. That version leaves `versions`."""
    fates = {one: _compare(store, arrival, one) for one in versions}
    for wanted in (Fate.PRESENT, Fate.UPDATED, Fate.ASKED):
        for game_id in (one for one in fates if fates[one] is wanted):
            versions.remove(game_id)
            return wanted, game_id
    return Fate.ADDED, new_id()


def _compare(store: Store, arrival: _Arrival, game_id: str) -> Fate:
    ours, theirs = store.ancestry.of(game_id), arrival.ancestry
    we_know_theirs, they_know_ours = theirs[-1] in ours, ours[-1] in theirs[:-1]
    # After an Undo each can have had the other's state. The longer history is then the later.
    if (
        they_know_ours
        and ours[-1] != theirs[-1]
        and not (we_know_theirs and len(ours) >= len(theirs))
    ):
        return Fate.UPDATED
    if we_know_theirs or (arrival.results and store.summaries.results(game_id) == arrival.results):
        return Fate.PRESENT
    return Fate.ASKED


def _add(
    store: Store,
    browser: str,
    backup: BackupReader,
    arrival: _Arrival,
    ids: Mapping[str, str],
    fate: Fate,
) -> str:
    """Write one game in a commit of its own, so that other phones wait for one game at most."""
    entry = backup.game(arrival.alias)
    game_id = ids[arrival.alias] if fate is Fate.ADDED else new_id()
    photos = {alias: new_id() for alias in entry.photos}
    state = with_ids(entry.game.state, lambda word: photos.get(word) or ids.get(word, word))
    with store.own_commit():
        store.add(replace(entry.game, id=game_id, state=state))
        for alias, photo_id in photos.items():
            store.add_photo(game_id, backup.photo(alias), photo_id)
        store.ancestry.add(game_id, entry.ancestry[:-1])
        if fate is Fate.ASKED:
            store.ancestry.add_rival(browser, Rival(game_id, ids[arrival.alias]))
        elif entry.is_listed:
            store.summaries.add_visit(browser, game_id)
    time.sleep(_PAUSE_SECONDS)  # Locks are not fair, so a waiting request needs this chance.
    return game_id


def _update(store: Store, backup: BackupReader, arrival: _Arrival, ids: Mapping[str, str]) -> None:
    entry = backup.game(arrival.alias)
    state = with_ids(entry.game.state, lambda word: ids.get(word, word))
    photos = ((alias, backup.photo(alias)) for alias in entry.photos)
    take_state(store, arrival.kind, ids[arrival.alias], state, photos, entry.ancestry)
