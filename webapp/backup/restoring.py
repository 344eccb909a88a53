"""Adding a backup's games to a browser's own. No game that is here already is changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from webapp.backup.archive import BackupReader, NewerBackup, damage_reported, with_ids
from webapp.games.kinds import GameKind
from webapp.storage.store import Game, Store, new_id
from webapp.storage.summaries import PlayerResult


@dataclass
class Restored:
    added: int = 0
    present: int = 0
    """Not added, being here already, as they were or changed since."""
    doubled: int = 0
    """Of those added, how many are here too in a form that lacks the file's changes."""


def restore(
    store: Store, browser: str, backup: BackupReader, kinds: Mapping[str, GameKind]
) -> Restored:
    """The whole file is read and scored before anything is written."""
    checked = [_check(backup, alias, kinds) for alias in backup.game_ids]
    restored, new = Restored(), []
    ids: dict[str, str] = {}
    with store.transaction():
        # Games refer to each other, so each needs its id before any is written.
        for game, results in checked:
            # Ids differ from file to file, but nobody begins two games in the same instant.
            versions = store.summaries.games_begun_at(browser, game.created)
            covering = (
                one
                for one in versions
                if store.summaries.results(one) == results or store.revision(one) > game.revision
            )
            if present := next(covering, None):
                restored.present += 1
            else:
                new.append(game.id)
                restored.doubled += bool(versions)
            ids[game.id] = present or new_id()
        for alias in new:
            _add(store, backup, alias, ids)
            store.summaries.add_visit(browser, ids[alias])
    return replace(restored, added=len(new))


def _check(
    backup: BackupReader, alias: str, kinds: Mapping[str, GameKind]
) -> tuple[Game, list[PlayerResult]]:
    """The game and its results. Its state is dropped, since thousands would not fit in memory."""
    entry = backup.game(alias)
    if entry.game.kind not in kinds:
        raise NewerBackup
    for photo_id in entry.photos:
        backup.photo(photo_id)
    with damage_reported():
        return replace(entry.game, state={}), list(kinds[entry.game.kind].results(entry.game))


def _add(store: Store, backup: BackupReader, alias: str, ids: Mapping[str, str]) -> None:
    entry = backup.game(alias)
    photos = {photo_id: new_id() for photo_id in entry.photos}
    state = with_ids(entry.game.state, lambda word: photos.get(word) or ids.get(word, word))
    store.add(replace(entry.game, id=ids[alias], state=state))
    for photo_alias, photo_id in photos.items():
        store.add_photo(ids[alias], backup.photo(photo_alias), photo_id)
