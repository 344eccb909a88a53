"""The game's photos settled together against one box, whenever a kingdom comes or goes."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from scorer.api import Found, SettledKingdom, settle_inputs
from scorer.vision.reading import Reading
from webapp.kingdomino.readings import write_reading
from webapp.kingdomino.seating import follow_castles
from webapp.kingdomino.stored import Board, StoredTable, StoredView, options_of

Inputs = list[list[StoredView]]
"""The views of each photo, in the order that the photos came."""


def settle_table(table: StoredTable) -> None:
    """Read every photographed kingdom again, as one box allows. The players' edits stay on top."""
    boards = photographed(table)
    inputs = by_photo(view for board in boards for view in board["views"])
    kingdoms = settle_inputs([found_of(views) for views in inputs], options_of(table))
    owned = sorted(sorted(map(id, board["views"])) for board in boards)
    if owned != sorted(sorted(map(id, views_of(one, inputs))) for one in kingdoms):
        # Which views are one kingdom was decided when they came, and the players have seen it.
        inputs = [[view] for board in boards for view in board["views"]]
        named = [
            replace(found_of([view]), player=board["id"])
            for board in boards
            for view in board["views"]
        ]
        kingdoms = settle_inputs(named, options_of(table))
    for kingdom in kingdoms:
        views = views_of(kingdom, inputs)
        for board in boards:
            confirmed = any(edit.get("checked") for edit in board["edits"])
            if board["views"][0] is views[0] and not confirmed:
                write_reading(board, kingdom, [(view, reading_of(view)) for view in views])
    follow_castles(table)
    shown = {view["picture"]["photo"] for board in boards for view in board["views"]}
    if left_out := table.get("left_out"):
        table["left_out"] = [
            one for one in left_out if one["needs_review"] or one["picture"]["photo"] in shown
        ]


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
