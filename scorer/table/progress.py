"""Whether the game at a table is over, and how its lead changed on the way."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from scorer.game.progress import dominoes_in, with_progress
from scorer.game.results import GameResult, Progress
from scorer.table.model import Table
from scorer.table.players import RankedPlayer

Course = list[tuple[int, int]]
"""A kingdom's dominoes and total, at each stage that was seen."""


def judged(game: GameResult, table: Table, entries: Sequence[RankedPlayer]) -> GameResult:
    """The table's game with its `progress`."""
    if table.stage == "finished":
        return game
    photographed = [index for index, board in enumerate(table.boards) if board.seen]
    game = with_progress(game, table.rules.options, photographed)
    if game.finished and game.decided_by != "outright" and left_behind(entries):
        game = replace(game, progress=Progress(None, 1))
    if game.finished is None and table.stage == "playing":
        game = replace(game, progress=Progress(False, game.rounds_left))
    return game


def left_behind(entries: Sequence[RankedPlayer]) -> list[RankedPlayer]:
    """Those who lack dominoes, and were last photographed before another's kingdom grew."""
    seen = [one for one in entries if one.board.views and not one.result.is_bare_total]
    grown = [
        (one.board.views[0].number, dominoes_in(one.kingdom)) for one in seen if one.board.earlier
    ]
    return [
        one
        for one in seen
        if any(
            one.board.views[-1].number < number and dominoes_in(one.kingdom) < dominoes
            for number, dominoes in grown
        )
    ]


def courses_of(entries: Sequence[RankedPlayer]) -> list[Course]:
    """Each player's, up to the end. There are none unless everybody was seen at several stages."""
    if len(entries) < 2 or not all(one.board.earlier for one in entries):
        return []
    end = max(max(dominoes_in(one.kingdom), one.board.earlier[-1][0] + 1) for one in entries)
    return [
        [
            *((laid, total + one.seat.head_start) for laid, total in one.board.earlier),
            (end, one.score.total),
        ]
        for one in entries
    ]


def leaders_in_turn(courses: Sequence[Course]) -> list[int]:
    """The index of each who took the lead, from when all had been seen. The first won.

    >>> leaders_in_turn([[(3, 2), (6, 9), (8, 12), (12, 30)], [(3, 4), (6, 9), (8, 11), (12, 20)]])
    [1, 0]
    """
    first = max(course[0][0] for course in courses)
    leaders = []
    for laid in sorted({laid for course in courses for laid, _ in course[:-1] if laid >= first}):
        totals = [[total for n, total in course if n <= laid][-1] for course in courses]
        if totals.count(max(totals)) == 1:
            leaders.append(totals.index(max(totals)))
    return [index for index, _same in groupby([*leaders, 0])]
