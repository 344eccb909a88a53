"""The gems that were tapped in: their quarters are marks on squares, beside their colours."""

from collections import Counter
from collections.abc import Iterable

from flask_babel import gettext as _

from scorer.rules.expansions.lost_treasures import (
    JOKER,
    LOST_TREASURES,
    QUARTERS,
    Gem,
    squares_at,
    takes_gem,
    wins_outright,
)
from scorer.rules.kingdom import Mark, Position
from scorer.rules.options import Options
from webapp.games.stored import parse_place, place_key
from webapp.kingdomino.boards import MendedBoard
from webapp.kingdomino.expansions.marks import marks_edit
from webapp.kingdomino.stored import Edit
from webapp.language.words import colour_name

Quarters = Counter[tuple[Position, Mark]]


def gems_of(layout: MendedBoard) -> dict[Position, Gem]:
    """By corner. A gem is gone once one of its quarters is, as after editing the text."""
    quarters, gems = _quarters(layout), {}
    for corner, colour, turns in layout.pieces.get(LOST_TREASURES.name, []):
        gem = Gem(parse_place(corner), colour, turns)
        if (own := Counter(gem.quarters.items())) <= quarters:
            quarters -= own
            gems[gem.corner] = gem
    return gems


def loose_quarters(layout: MendedBoard) -> Quarters:
    """Those that were typed, and so belong to no gem of known colour."""
    return _quarters(layout) - _quarters_of(gems_of(layout).values())


def gems_edit(layout: MendedBoard, gems: Iterable[Gem], loose: Quarters) -> Edit:
    """These gems and loose quarters, in place of all that the board has."""
    gems = list(gems)
    marks: dict[Position, list[Mark]] = {place: [] for place, _mark in _quarters(layout)}
    for place, mark in (_quarters_of(gems) + loose).elements():
        marks.setdefault(place, []).append(mark)
    edit = marks_edit(layout, QUARTERS, marks)
    stored = [[place_key(gem.corner), gem.colour, gem.turns] for gem in gems]
    edit["pieces"] = {LOST_TREASURES.name: stored}
    return edit


def gem_corners(layout: MendedBoard) -> list[Position]:
    """Where a gem may lie, whether or not one does."""
    kingdom = layout.kingdom(Options())
    return [layout.place_of(at) for at, _square in kingdom.squares() if takes_gem(kingdom, at)]


def places_under_gems(layout: MendedBoard) -> set[Position]:
    return {place for corner in gems_of(layout) for place in squares_at(corner)}


def outright_win(layout: MendedBoard) -> str | None:
    corners = gem_corners(layout)
    colours = (gem.colour for corner, gem in gems_of(layout).items() if corner in corners)
    return _("Five different gems win at once.") if wins_outright(colours) else None


def gem_name(colour: str) -> str:
    return _("Joker") if colour == JOKER else colour_name(colour)


def gem_state(gem: Gem | None) -> str:
    """For a form to say what it was drawn from."""
    return f"{gem.colour}:{gem.turns}" if gem else ""


def _quarters(layout: MendedBoard) -> Quarters:
    squares = layout.squares.items()
    return Counter(
        (place, mark) for place, one in squares for mark in one.marks if mark in QUARTERS
    )


def _quarters_of(gems: Iterable[Gem]) -> Quarters:
    return Counter(quarter for gem in gems for quarter in gem.quarters.items())
