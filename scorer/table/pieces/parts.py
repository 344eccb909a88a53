"""What a table asks of the ruleset and the expansions that are in play, beyond their scores."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from scorer.common.messages import Message
from scorer.rules.expansions.court import COURT
from scorer.rules.expansions.giants import GIANTS
from scorer.rules.expansions.lost_treasures import LOST_TREASURES
from scorer.rules.kingdom import Position
from scorer.rules.options import Options
from scorer.rules.pose import Pose
from scorer.rules.rulebook import Rulebook
from scorer.rules.rulesets.origins.modes import ORIGINS, ORIGINS_TOTEM, ORIGINS_TRIBE
from scorer.rules.rulesets.queendomino import QUEENDOMINO, ROYAL_WEDDING
from scorer.table.boards import MendedBoard, covered_places, layout_of, with_marks_of
from scorer.table.model import Board, Edit, Table
from scorer.table.pieces import court, lost_treasures, origins, queendomino, totems
from scorer.table.places import parse_place, place_key

_DISMISSED = "covered"
"""The key among a board's `pieces` for the covered squares that hold nothing that scores."""


@dataclass(frozen=True)
class Part:
    name: str
    """The name of its hooks on the page, and of its sheet in an address."""
    unanswered: Callable[[MendedBoard], Collection[object]] = lambda layout: ()
    """What it must still ask before the total is known."""
    next_question: Callable[[Table, str | None], tuple[str, str] | None] = lambda table, seat: None
    """The seat and the question to go on with after this seat's, where it asks them in turn."""
    covers: Callable[[MendedBoard], Collection[Position]] = lambda layout: ()
    """The squares that its pieces lie on without marking them."""
    outright_win: Callable[[MendedBoard], Message | None] = lambda layout: None
    carried: Callable[[MendedBoard, Pose], dict[str, Any]] = lambda layout, pose: {}
    """Its `pieces` for the same kingdom once it has grown, and lies as the pose says."""
    imply: Callable[[Mapping[str, MendedBoard], Table, bool], None] = lambda *_: None
    """Fills in these seats' `implied` and `shared_questions`, given whether everyone is in."""
    after_typing: Callable[[Table, str], Table] = lambda table, seat: table
    """Brings what it keeps into line with a seat's kingdom that was just edited as text."""


_QUEENDOMINO = Part("queendomino", queendomino.open_questions, queendomino.next_question)
PARTS: dict[Rulebook, Part] = {
    QUEENDOMINO: _QUEENDOMINO,
    ROYAL_WEDDING: _QUEENDOMINO,
    ORIGINS: Part("origins", partial(origins.open_questions, ORIGINS)),
    ORIGINS_TOTEM: Part(
        "origins",
        partial(origins.open_questions, ORIGINS_TOTEM),
        imply=totems.imply_totems,
        after_typing=totems.after_typing,
    ),
    ORIGINS_TRIBE: Part(
        "origins",
        partial(origins.open_questions, ORIGINS_TRIBE),
        imply=partial(origins.imply_resources, ORIGINS_TRIBE),
        after_typing=origins.after_typing,
    ),
    GIANTS: Part("giants"),
    COURT: Part("court", court.unasked_tokens, carried=court.carried),
    LOST_TREASURES: Part(
        "lost_treasures",
        covers=lost_treasures.places_under_gems,
        outright_win=lost_treasures.outright_win,
        carried=lost_treasures.carried,
    ),
}


def parts_in_play(options: Options) -> list[Part]:
    return [PARTS[book] for book in options.rulebooks if book in PARTS]


def outright_win(layout: MendedBoard, options: Options) -> Message | None:
    """Why this kingdom wins whatever the points."""
    return next(filter(None, (part.outright_win(layout) for part in parts_in_play(options))), None)


def has_questions(board: Board, layout: MendedBoard, options: Options) -> bool:
    """Whether pieces that change the total may still be missing."""
    parts = parts_in_play(options)
    waiting = bool(layout.shared_questions) or any(part.unanswered(layout) for part in parts)
    return board.total is None and (waiting or bool(unexplained_places(board, layout, options)))


def unexplained_places(board: Board, layout: MendedBoard, options: Options) -> list[Position]:
    """The squares that look covered in the photo, and on which nothing has been tapped in."""
    if not options.expansions:
        return []
    explained = set(map(parse_place, layout.pieces.get(_DISMISSED, [])))
    explained.update(place for part in parts_in_play(options) for place in part.covers(layout))
    return [
        place
        for place in covered_places(board)
        if place not in explained
        and (square := layout.squares.get(place))
        and not square.is_castle
        and not options.shown(square).marks
    ]


def dismiss_covered(table: Table, seat_id: str, places: Iterable[Position]) -> Table:
    """Say that nothing more that scores lies on these squares."""
    before = layout_of(table.board(seat_id)).pieces.get(_DISMISSED, [])
    keys = sorted({*before, *map(place_key, places)})
    return table.edited(seat_id, Edit(pieces={_DISMISSED: keys}))


def pieces_carried(layout: MendedBoard, pose: Pose, grown: MendedBoard) -> Edit:
    """Lay a kingdom's pieces on its later stage. What the castle holds comes and goes."""
    marks = {
        place_key(pose.apply(place)): list(map(str, kept.marks))
        for place, square in layout.squares.items()
        if (now := grown.squares.get(pose.apply(place))) and not (now.is_castle or square.is_castle)
        if (kept := with_marks_of(square, now.face)) and kept.marks
    }
    carried = (part.carried(layout, pose) for part in PARTS.values())
    return Edit(marks=marks, pieces={key: one for own in carried for key, one in own.items()})


def check_pieces(board: Board, layout: MendedBoard) -> None:
    """Raise an error of some kind if a part could not read what it keeps, even one not in play."""
    if layout.pieces:
        has_questions(board, layout, Options(expansions=(COURT, LOST_TREASURES)))
        for part in PARTS.values():
            part.unanswered(layout)
