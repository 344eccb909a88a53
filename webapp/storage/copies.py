"""A browser lists one version of each game, so that nothing counts twice."""

from typing import Literal

from scorer.table.people import People
from webapp.storage.groups import Placing
from webapp.storage.store import EDIT_ALLOWANCE, Game, Store
from webapp.storage.versions import Ahead, Rival, Version, scores_of

Kept = Literal["mine", "other", "both"]


def version_of(store: Store, game_id: str, people: People | None = None) -> Version:
    """`people` must hold the game's, and saves looking them up."""
    people = people or store.people.of("", store.people.in_game(game_id))
    tables = {
        slot: version_of(store, one, people) for slot, one in store.groups.tables(game_id).items()
    }
    scores = scores_of(store.summaries.results(game_id), people)
    return Version(store.versions.ancestry(game_id), scores, tables)


def note_visit(store: Store, browser: str, game: Game) -> None:
    """List a game that was opened. It replaces a listed copy that has nothing of its own."""
    if browser in store.summaries.visitors(game.id):
        return
    with store.transaction():
        slot = store.groups.placing(game.id).slot
        for copy in store.versions.listed_copies(browser, game.kind, game.created):
            if slot and store.groups.placing(copy).slot not in ("", slot):
                continue  # A coarse clock gives the tables of one draw the same time.
            ahead = version_of(store, copy).compared_with(version_of(store, game.id))
            if ahead is Ahead.BOTH:
                store.versions.add_rival(browser, Rival(game.id, copy, from_file=False))
            if Ahead.OURS in ahead:
                return
            store.summaries.forget_visit(browser, copy)
        store.versions.forget_rival(browser, game.id)
        store.list_game(browser, game)
        store.stay_under(store.cap + EDIT_ALLOWANCE)


def settle_rivalry(store: Store, browser: str, rival: Rival, kept: Kept) -> None:
    """The version that stays then descends from both, so the same file asks nothing again."""
    store.versions.forget_rival(browser, rival.id)
    is_listed = browser in store.summaries.visitors(rival.original)
    if kept == "other" and rival.from_file and store.has(rival.original):
        take_over(store, rival.original, rival.id)
    elif kept == "mine" and store.has(rival.original):
        marks = [*version_of(store, rival.id).marks, *store.versions.ancestry(rival.original)]
        store.versions.set_ancestry(rival.original, marks)
        if rival.from_file:
            store.delete(rival.id)
    else:
        if kept == "other" and is_listed:
            store.summaries.forget_visit(browser, rival.original)
        store.list_game(browser, store.get(rival.id))


def take_over(store: Store, game_id: str, copy: str) -> None:
    """Give a game the state, photos and tables of a copy, which goes. Its links stay."""
    own, tables = store.groups.tables(game_id), store.groups.tables(copy)
    theirs = store.versions.ancestry(copy)
    marks = [one for one in version_of(store, game_id).marks if one not in theirs]
    store.move_photos(copy, game_id)
    with store.editing(game_id, undoable=not store.groups.screen_of(game_id)) as game:
        game.state = store.get(copy).state
    store.versions.set_ancestry(game_id, [*marks, *theirs])
    for slot, table in tables.items():
        if slot in own:
            take_over(store, own.pop(slot), table)
        else:
            store.groups.place(table, Placing(event=game_id, slot=slot))
    for gone in (*own.values(), copy):
        store.delete(gone)
