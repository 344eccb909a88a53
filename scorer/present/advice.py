"""Advice in words, for the terminal, the report and pictures."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from scorer.common.messages import Message
from scorer.game.results import GameResult, KingdomResult
from scorer.rules.dominoes import Domino, domino_text
from scorer.rules.kingdom import Position

if TYPE_CHECKING:
    from scorer.advice.fits import Fit


def advice_texts(result: KingdomResult) -> list[str]:
    """A line for each fact. There are none unless advice was asked for."""
    advice = result.advice
    if advice is None or isinstance(advice, Message):
        return [advice] if advice else []
    lines = [fit_text(result, fit) for fit in dict.fromkeys(advice.fits)]
    if advice.dead:
        places = "; ".join(_place_text(result, place) for place in advice.dead)
        lines.append(f"No domino can fill these places any more: {places}.")
    possible = {True: "still possible", False: "no longer possible"}
    return [
        *lines,
        f"Harmony is {possible[advice.harmony_possible]}. "
        f"Middle Kingdom is {possible[advice.middle_kingdom_possible]}.",
    ]


def gain_text(fit: "Fit") -> str:
    domino = domino_text(fit.domino)
    if fit.gain is None:
        return f"{domino} fits nowhere"
    return f"{domino} adds {fit.gain}" if fit.gain >= 0 else f"{domino} costs {-fit.gain}"


def fit_text(result: KingdomResult, fit: "Fit") -> str:
    """As in "F1 W0 adds 6, with F1 at row 1, column 2 and W0 above row 1, column 2"."""
    if not fit.places:
        return f"{gain_text(fit)}."
    laid = [*zip(map(str, fit.domino), fit.places, strict=True), *_pieces_thrown(result, fit)]
    parts = (
        f"{thing} {'at ' * result.kingdom.has(place)}{_place_text(result, place)}"
        for thing, place in laid
    )
    return f"{gain_text(fit)}, with {' and '.join(parts)}."


def _pieces_thrown(result: KingdomResult, fit: "Fit") -> list[tuple[str, Position]]:
    """The pieces with crowns that come with the domino, such as a volcano's token."""
    top, left = (min(axis) for axis in zip((0, 0), *(fit.places or ()), strict=True))
    return [
        (f"+{mark}", place)
        for (row, col), square in (fit.kingdom.squares() if fit.kingdom else ())
        for place in [(row + top, col + left)]
        for mark in square.marks
        if mark.crowns and square != result.kingdom.at(place)
    ]


def unseen_texts(game: GameResult) -> list[str]:
    unseen = game.unseen
    if unseen is None or isinstance(unseen, Message):
        return [unseen] if unseen else []
    if not unseen.dominoes:
        return ["Every domino has been seen."]
    lines = [f"Not seen yet ({len(unseen.dominoes)}): {_dominoes_text(unseen.dominoes)}."]
    if unseen.unsure:
        lines.append(
            f"The squares do not show every cut, so {_dominoes_text(unseen.instead)} may be "
            f"unseen in place of {_dominoes_text(unseen.unsure)}."
        )
    left = ", ".join(f"{terrain} {count}" for terrain, count in unseen.crowns.items())
    return [*lines, f"{game.options.ruleset.crowns_word.capitalize()} left: {left}."]


def _dominoes_text(dominoes: Iterable[Domino]) -> str:
    counts = Counter(map(domino_text, dominoes))
    return ", ".join(text if count == 1 else f"{text} ×{count}" for text, count in counts.items())


def _place_text(result: KingdomResult, place: Position) -> str:
    """A place outside the grid is told by the nearest one inside it."""
    (row, col), kingdom = place, result.kingdom
    near = min(max(row, 0), kingdom.height - 1), min(max(col, 0), kingdom.width - 1)
    ways = [
        f"{'two ' * (abs(apart) > 1)}{words[apart > 0]} "
        for apart, words in (
            (row - near[0], ("above", "below")),
            (col - near[1], ("left of", "right of")),
        )
        if apart
    ]
    return f"{'and '.join(ways)}row {near[0] + 1}, column {near[1] + 1}"
