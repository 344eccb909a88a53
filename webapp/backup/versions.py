"""Replaces a game by another version of it, or settles which of two versions stays."""

from collections.abc import Iterable, Sequence
from typing import Literal

from webapp.backup.archive import with_ids
from webapp.games.kinds import GameKind
from webapp.storage.ancestry import Rival
from webapp.storage.changes import State
from webapp.storage.store import Store

Kept = Literal["mine", "backup", "both"]


def take_state(
    store: Store,
    kind: GameKind,
    game_id: str,
    state: State,
    photos: Iterable[tuple[str, bytes]],
    ancestry: Sequence[str],
) -> None:
    """Give a game another version's state and photos, as a step that Undo can take back."""
    ours_alone = [one for one in store.ancestry.of(game_id) if one not in ancestry]
    with store.editing(game_id) as game:
        ids = {old: store.add_photo(game_id, jpeg) for old, jpeg in photos}
        replaced, game.state = game.state, with_ids(state, lambda word: ids.get(word, word))
    kind.restored(game, replaced)
    store.ancestry.replace(game_id, [*ours_alone, *ancestry[:-1]])


def settle_rivalry(store: Store, kind: GameKind, browser: str, rival: Rival, kept: Kept) -> None:
    """The version that stays then descends from both, so the same file asks nothing again."""
    with store.transaction():
        store.ancestry.forget_rival(rival)
        if kept == "both" or not store.has(rival.original):
            store.summaries.add_visit(browser, rival.id)
            return
        ancestry = store.ancestry.of(rival.id)
        if kept == "backup":
            photos = ((one, store.photo(rival.id, one)) for one in store.photo_ids(rival.id))
            take_state(store, kind, rival.original, store.get(rival.id).state, photos, ancestry)
        else:
            store.ancestry.add(rival.original, ancestry)
        store.delete(rival.id)
