"""The game's photos settled together against one box, whenever a kingdom comes or goes."""

import dataclasses
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from scorer.game.found import Found
from scorer.game.settling import SettledKingdom, settle_inputs, settle_without, was_misread
from scorer.table.boards import read_and_mended
from scorer.table.model import Board, Table, View
from scorer.table.readings import reading_of, with_reading
from scorer.table.seating import follow_castles

Inputs = list[list[View]]
"""The views of each photo, in the order that the photos came."""


class _SettledBoard(NamedTuple):
    board: Board | None
    """`None` for views that no longer merge with the first view of their board."""
    views: list[View]
    kingdom: SettledKingdom

    def written(self, table: Table) -> Table:
        """Store the reading, unless a player has confirmed the one that is there."""
        if self.board is None or any(edit.checked for edit in self.board.edits):
            return table
        return table.with_board(with_reading(self.board, self.kingdom, self.views))


def settle_table(table: Table) -> Table:
    """Read every photographed kingdom again, as one box allows. The players' edits stay on top."""
    for one in _without(_misread(table), _settle_all(table), table):
        table = one.written(table)
    shown = {view.picture for board in table.boards for view in board.views}
    left_out = tuple(one for one in table.left_out if one.needs_review or one.picture in shown)
    return follow_castles(replace(table, left_out=left_out))


def with_correction(table: Table, board: Board) -> Table:
    """Take in an edited board. Correcting a kingdom discards what its old reading implied."""
    before, table = _misread(table), table.with_board(board)
    if len(_photographed(table)) > 1 and (after := _misread(table)) != before:
        settled = _settle_all(table)
        outcomes = [_without(ids, settled, table) for ids in (before, after)]
        for old, new in zip(*outcomes, strict=True):
            was, now = old.kingdom.settled, new.kingdom.settled
            if (was.kingdom, was.causes, was.ways) != (now.kingdom, now.causes, now.ways):
                table = new.written(table)
    return table


def inputs_of(boards: Iterable[Board]) -> Inputs:
    def photo(view: View) -> tuple[int, str]:
        return view.number, view.picture.photo

    views = sorted((view for board in boards for view in board.views), key=photo)
    return [list(same) for _photo, same in groupby(views, photo)]


def found_of(views: Sequence[View]) -> Found:
    return Found(views[0].picture.photo, readings=tuple(map(reading_of, views)))


def views_of(kingdom: SettledKingdom, inputs: Inputs) -> list[View]:
    return [inputs[view.photo][view.kingdom] for view in kingdom.views]


def _settle_all(table: Table) -> list[_SettledBoard]:
    def ids(groups: Iterable[Sequence[View]]) -> set[frozenset[str]]:
        return {frozenset(view.id for view in views) for views in groups}

    boards, inputs, options = _photographed(table), inputs_of(table.boards), table.rules.options
    kingdoms = settle_inputs(list(map(found_of, inputs)), options)
    if ids(one.views for one in boards) != ids(views_of(one, inputs) for one in kingdoms):
        # Which views are one kingdom was decided when they came, and the players have seen it.
        inputs = [[view] for board in boards for view in board.views]
        named = [dataclasses.replace(found_of([v]), player=b.id) for b in boards for v in b.views]
        kingdoms = settle_inputs(named, options)
    by_first_view = {board.views[0].id: board for board in boards}
    views = [views_of(kingdom, inputs) for kingdom in kingdoms]
    return [
        _SettledBoard(by_first_view.get(own[0].id), own, kingdom)
        for own, kingdom in zip(views, kingdoms, strict=True)
    ]


def _misread(table: Table) -> set[str]:
    """The ids of the boards in which a player has corrected a square."""
    return {board.id for board in _photographed(table) if was_misread(*read_and_mended(board))}


def _without(ids: set[str], settled: list[_SettledBoard], table: Table) -> list[_SettledBoard]:
    misread = [i for i, one in enumerate(settled) if not one.board or one.board.id in ids]
    again = settle_without(misread, [one.kingdom for one in settled], table.rules.options)
    return [one._replace(kingdom=kingdom) for one, kingdom in zip(settled, again, strict=True)]


def _photographed(table: Table) -> list[Board]:
    return [board for board in table.boards if board.views]
