"""The game's photos settled together against one box, whenever a kingdom comes or goes."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from scorer.game.found import Found
from scorer.game.settling import SettledKingdom, settle_inputs, settle_without, was_misread
from scorer.rules.options import Options
from scorer.vision.reading import Reading
from webapp.kingdomino.boards import read_and_mended
from webapp.kingdomino.readings import write_reading
from webapp.kingdomino.seating import follow_castles
from webapp.kingdomino.stored import Board, StoredTable, StoredView, options_of

Inputs = list[list[StoredView]]
"""The views of each photo, in the order that the photos came."""


@dataclass(frozen=True)
class _SettledBoard:
    board: Board | None
    """`None` for views that no longer merge with the first view of their board."""
    views: list[StoredView]
    kingdom: SettledKingdom

    def write(self) -> None:
        """Store the reading, unless a player has confirmed the one that is there."""
        if self.board and not any(edit.get("checked") for edit in self.board["edits"]):
            write_reading(self.board, self.kingdom, [(one, reading_of(one)) for one in self.views])


def settle_table(table: StoredTable) -> None:
    """Read every photographed kingdom again, as one box allows. The players' edits stay on top."""
    for one in _without(_misread(table), _settle_all(table), options_of(table)):
        one.write()
    follow_castles(table)
    shown = {view["picture"]["photo"] for board in photographed(table) for view in board["views"]}
    if left_out := table.get("left_out"):
        table["left_out"] = [
            one for one in left_out if one["needs_review"] or one["picture"]["photo"] in shown
        ]


@contextmanager
def heeding_corrections(table: StoredTable) -> Iterator[None]:
    """Wraps an edit. Correcting a kingdom discards what was deduced from its old reading."""
    before = _misread(table)
    yield
    if len(photographed(table)) > 1 and (after := _misread(table)) != before:
        settled = _settle_all(table)
        outcomes = (_without(ids, settled, options_of(table)) for ids in (before, after))
        for old, new in zip(*outcomes, strict=True):
            was, now = old.kingdom.settled, new.kingdom.settled
            if (was.kingdom, was.causes, was.ways) != (now.kingdom, now.causes, now.ways):
                new.write()


def _settle_all(table: StoredTable) -> list[_SettledBoard]:
    boards = photographed(table)
    inputs = by_photo(view for board in boards for view in board["views"])
    kingdoms = settle_inputs([found_of(views) for views in inputs], options_of(table))
    owned = sorted(sorted(map(id, board["views"])) for board in boards)
    if owned != sorted(sorted(map(id, views_of(one, inputs))) for one in kingdoms):
        # Which views are one kingdom was decided when they came, and the players have seen it.
        inputs = [[view] for board in boards for view in board["views"]]
        named = [replace(found_of([v]), player=one["id"]) for one in boards for v in one["views"]]
        kingdoms = settle_inputs(named, options_of(table))
    by_first_view = {id(board["views"][0]): board for board in boards}
    views = [views_of(kingdom, inputs) for kingdom in kingdoms]
    return [
        _SettledBoard(by_first_view.get(id(own[0])), own, kingdom)
        for own, kingdom in zip(views, kingdoms, strict=True)
    ]


def _misread(table: StoredTable) -> set[str]:
    """The ids of the boards in which a player has corrected a square."""
    return {board["id"] for board in photographed(table) if was_misread(*read_and_mended(board))}


def _without(ids: set[str], settled: list[_SettledBoard], options: Options) -> list[_SettledBoard]:
    misread = [i for i, one in enumerate(settled) if not one.board or one.board["id"] in ids]
    again = settle_without(misread, [one.kingdom for one in settled], options)
    return [replace(one, kingdom=kingdom) for one, kingdom in zip(settled, again, strict=True)]


def photographed(table: StoredTable) -> list[Board]:
    """The boards whose readings were kept."""
    boards = (player["board"] for player in table["players"])
    return [board for board in boards if board and board.get("views")]


def by_photo(views: Iterable[StoredView]) -> Inputs:
    def photo(view: StoredView) -> tuple[int, str]:
        return view["number"], view["picture"]["photo"]

    return [list(same) for _photo, same in groupby(sorted(views, key=photo), photo)]


def found_of(views: Sequence[StoredView]) -> Found:
    return Found(views[0]["picture"]["photo"], readings=tuple(map(reading_of, views)))


def views_of(kingdom: SettledKingdom, inputs: Inputs) -> list[StoredView]:
    return [inputs[view.photo][view.kingdom] for view in kingdom.views]


def reading_of(view: StoredView) -> Reading:
    return _decoded(json.dumps(view["reading"]))


# The scorer remembers its search of the box for as long as a reading lives.
@lru_cache(maxsize=32)
def _decoded(text: str) -> Reading:
    return Reading.from_dict(json.loads(text))
