"""What "Edit as text" does to a game: only what was changed in the text changes."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from scorer.rules.kingdom import Kingdom
from scorer.table.places import notation, place_key
from webapp.solitaire import stored
from webapp.solitaire.stored import StoredEra


def retyped(eras: Sequence[StoredEra], tables: Sequence[Kingdom]) -> list[StoredEra]:
    return [
        _retyped_era(era, table) if era else stored.typed_era(table)
        for era, table in zip_longest(eras[: len(tables)], tables)
    ]


def _retyped_era(era: StoredEra, table: Kingdom) -> StoredEra:
    """A changed square is an answer, as if tapped. Another table altogether replaces the photo."""
    shown = {stored.to_reading(era, p): s for p, s in stored.table_of(era).table.squares()}
    # A row or a column may have been added or removed, which shifts the rest.
    shifts = Counter(
        (row - typed_row, col - typed_col)
        for (typed_row, typed_col), typed in table.squares()
        for (row, col), square in shown.items()
        if typed.face == square.face
    )
    (down, right), agreeing = max(shifts.items(), key=lambda shift: shift[1], default=((0, 0), 0))
    if 2 * agreeing <= len(shown):
        return stored.typed_era(table)
    wanted = {(row + down, col + right): square for (row, col), square in table.squares()}
    changed = [place for place in shown | wanted if shown.get(place) != wanted.get(place)]
    answers = {place_key(place): notation(wanted.get(place)) for place in changed}
    return era | {"answers": era["answers"] | answers}
