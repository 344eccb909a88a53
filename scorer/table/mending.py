"""A player's edits to one kingdom."""

import dataclasses
from collections import Counter
from itertools import product

from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.options import Options
from scorer.table.boards import MAX_SIDE, EditorFrame, is_overloaded, layout_of, with_marks_of
from scorer.table.model import Edit, Table
from scorer.table.pieces.parts import parts_in_play
from scorer.table.places import notation, parse_place, place_key
from scorer.table.refusals import Malformed, Refused, Stale
from scorer.table.settling import with_correction

OUT_OF_SIZE = Message("A kingdom here has 1 to {most} rows and columns.", most=MAX_SIDE)


def mend_square(table: Table, seat_id: str, place: Position, chosen: Square | None) -> Table:
    if chosen and (chosen.layer != 1 or is_overloaded(chosen)):
        raise Malformed
    layout = layout_of(board := table.board(seat_id))
    current, is_inside = layout.squares.get(place), place in layout.frame.places
    chosen = with_marks_of(current, chosen)
    if not (is_inside or place in layout.doubts):
        raise Stale
    if current == chosen and place not in layout.blanks | layout.guessed | layout.doubts:
        return table
    frame = layout.frame.including([place]) if chosen and not is_inside else None
    edit = Edit(put={place_key(place): notation(chosen)}, frame=frame)
    return with_correction(table, board.edited(edit))


def step_back(table: Table, seat_id: str) -> tuple[Table, Position | None]:
    """While entering a kingdom: take back the last square. Also returns the place to ask for."""
    board = table.board(seat_id)
    if not board.edits or len(board.edits[-1].put) != 1:
        return table, min(layout_of(board).blanks, default=None)
    (key,) = board.edits[-1].put
    return table.with_board(replace(board, edits=board.edits[:-1])), parse_place(key)


def resize(table: Table, seat_id: str, side: str, step: int) -> Table:
    """Move one side of the grid outwards by `step`."""
    if side not in EditorFrame._fields:
        raise Malformed
    frame = layout_of(board := table.board(seat_id)).frame.moved(side, step)
    length = len(frame.rows if side in ("top", "bottom") else frame.cols)
    if length < 1 or (step > 0 and length > MAX_SIDE):
        raise Refused(OUT_OF_SIZE)
    return with_correction(table, board.edited(Edit(frame=frame)))


def confirm(table: Table, seat_id: str) -> Table:
    """Squares that were filled in become the player's own. The rules may still object to them."""
    if not (layout := layout_of(table.board(seat_id))).guessed:
        return table.edited(seat_id, Edit(checked=True))
    put = {
        place_key(place): notation(layout.squares.get(place)) for place in sorted(layout.guessed)
    }
    return table.with_board(replace(table.board(seat_id), guesses={}).edited(Edit(put=put)))


def retype(table: Table, seat_id: str, typed: Kingdom) -> Table:
    """Make the edits that taps would have, so the other squares keep their doubts and pieces.

    A typed piece turns its expansion on.
    """
    if max(typed.height, typed.width) > MAX_SIDE:
        raise Refused(OUT_OF_SIZE)
    board, options = table.board(seat_id), table.rules.options
    layout = layout_of(board)
    if typed == (shown := layout.kingdom(options)):
        return table
    top, left = layout.place_of(_top_left(typed, shown))
    frame = EditorFrame(top, left, top + typed.height, left + typed.width)
    if frame != layout.frame:
        layout = layout_of(board := board.edited(Edit(frame=frame)))
    put = {}
    for place in frame.places:
        square, current = typed.at((place[0] - top, place[1] - left)), layout.squares.get(place)
        square = square and dataclasses.replace(square, layer=1)
        if square != (current and options.shown(current)):
            put[place_key(place)] = notation(_with_hidden_marks(square, current, options))
        elif place in layout.blanks | layout.guessed:
            put[place_key(place)] = notation(square)
    table = with_correction(table, board.edited(Edit(put=put)) if put else board)
    for part in parts_in_play(options):
        table = part.after_typing(table, seat_id)
    expansions = (one.name for one in options.for_game([typed]).expansions)
    return replace(table, rules=table.rules.switched(*expansions))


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
