"""Turns a kingdom that was edited as text into the edits that taps would have made."""

from collections import Counter
from dataclasses import replace
from itertools import product

from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.options import Options
from webapp.games.stored import notation, place_key, short_id
from webapp.kingdomino.boards import EditorFrame, layout_of, with_marks_of
from webapp.kingdomino.stored import Board, Edit


def retype(board: Board, typed: Kingdom, options: Options) -> None:
    """Edit only what differs. The other squares keep their doubts, pieces and places."""
    layout = layout_of(board)
    shown = layout.kingdom(options)
    if typed == shown:
        return
    top, left = layout.place_of(_top_left(typed, shown))
    frame = EditorFrame(top, left, top + typed.height, left + typed.width)
    if frame != layout.frame:
        board["edits"].append(Edit(id=short_id(), frame=list(frame)))
        layout = layout_of(board)
    put = {}
    for place in frame.places:
        square, current = typed.at((place[0] - top, place[1] - left)), layout.squares.get(place)
        square = square and replace(square, layer=1)
        if square != (current and options.shown(current)):
            put[place_key(place)] = notation(_with_hidden_marks(square, current, options))
        elif place in layout.blanks:
            put[place_key(place)] = notation(square)
    if put:
        board["edits"].append(Edit(id=short_id(), put=put))


def _with_hidden_marks(
    typed: Square | None, current: Square | None, options: Options
) -> Square | None:
    """Keep the marks that the text did not show, because their expansion is off."""
    return typed if current and options.shown(current).marks else with_marks_of(current, typed)


def _top_left(typed: Kingdom, shown: Kingdom) -> Position:
    """Where the typed grid begins within the shown one, after lines were added or deleted.

    It is where most squares stay as they were. A grid that was typed afresh begins at (0, 0).
    """
    kept: Counter[Position] = Counter({(0, 0): 0})
    for (place, square), (was, before) in product(typed.squares(), shown.squares()):
        if square.face == before.face:
            kept[was[0] - place[0], was[1] - place[1]] += 1
    best = max(kept, key=lambda shift: (kept[shift], -abs(shift[0]) - abs(shift[1])))
    fewer = min(len(list(one.squares())) for one in (typed, shown))
    return best if 2 * kept[best] > fewer else (0, 0)
