"""What the game's page asks of the ruleset and the expansions that are in play.

The part of the page for each is its entry here, its routes in views/, and
templates/expansions/NAME.html, whose macros are called from the templates beside it.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from scorer.rules.expansions.court import COURT
from scorer.rules.expansions.giants import GIANTS
from scorer.rules.expansions.lost_treasures import LOST_TREASURES
from scorer.rules.kingdom import Position
from scorer.rules.options import Options
from scorer.rules.rulebook import Rulebook
from scorer.rules.rulesets.queendomino import QUEENDOMINO, ROYAL_WEDDING
from webapp.games.stored import parse_place
from webapp.kingdomino.boards import MendedBoard, covered_places
from webapp.kingdomino.expansions import court, lost_treasures
from webapp.kingdomino.expansions.queendomino.questions import open_questions
from webapp.kingdomino.stored import Board

DISMISSED = "covered"
"""The key among a board's `pieces` for the covered squares that hold nothing that scores."""


@dataclass(frozen=True)
class PagePart:
    name: str
    """The name of its template, and of its sheet in an address."""
    unanswered: Callable[[MendedBoard], Collection[object]] = lambda layout: ()
    """What it must still ask before the total is known."""
    covers: Callable[[MendedBoard], Collection[Position]] = lambda layout: ()
    """The squares that its pieces lie on without marking them."""
    outright_win: Callable[[MendedBoard], str | None] = lambda layout: None


_QUEENDOMINO = PagePart("queendomino", unanswered=open_questions)
PARTS: dict[Rulebook, PagePart] = {
    QUEENDOMINO: _QUEENDOMINO,
    ROYAL_WEDDING: _QUEENDOMINO,
    GIANTS: PagePart("giants"),
    COURT: PagePart("court", unanswered=court.unasked_tokens),
    LOST_TREASURES: PagePart(
        "lost_treasures",
        covers=lost_treasures.places_under_gems,
        outright_win=lost_treasures.outright_win,
    ),
}


def page_parts(options: Options) -> list[PagePart]:
    return [PARTS[book] for book in options.rulebooks if book in PARTS]


def outright_win(layout: MendedBoard, options: Options) -> str | None:
    """Why this kingdom wins whatever the points, in the reader's language."""
    return next(filter(None, (part.outright_win(layout) for part in page_parts(options))), None)


def has_questions(board: Board, layout: MendedBoard, options: Options) -> bool:
    """Whether pieces that change the total may still be missing."""
    waiting = any(part.unanswered(layout) for part in page_parts(options))
    return waiting or bool(unexplained_places(board, layout, options))


def unexplained_places(board: Board, layout: MendedBoard, options: Options) -> list[Position]:
    """The squares that look covered in the photo, and on which nothing has been tapped in."""
    if not options.expansions:
        return []
    explained = set(map(parse_place, layout.pieces.get(DISMISSED, [])))
    for expansion in options.expansions:
        explained.update(PARTS[expansion].covers(layout))
    return [
        place
        for place in covered_places(board)
        if place not in explained
        and (square := layout.squares.get(place))
        and not square.is_castle
        and not options.shown(square).marks
    ]
