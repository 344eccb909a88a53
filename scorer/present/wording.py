"""Results in English, for the terminal, the report, pictures and notebooks."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from scorer.game.results import GameResult, KingdomResult, Standing
from scorer.rules.choices import flags_for
from scorer.rules.kingdom import Position, Terrain

if TYPE_CHECKING:  # The side games are loaded by their first use.
    from scorer.sheep.result import SheepResult
    from scorer.solitaire.result import SolitaireResult


class Term(NamedTuple):
    """One line of a kingdom's sum."""

    label: str
    working: str
    points: int | None
    """`None` for a piece that counts through its territory."""
    terrain: Terrain | None = None


def points_text(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"


def range_text(result: KingdomResult) -> str:
    """The total, or the totals that its photo allows, as in "41 to 43"."""
    low, high = result.total_range or (result.total, result.total)
    return str(low) if low == high else f"{low} to {high}"


def review_text(result: KingdomResult) -> str:
    """That it needs review, with how far the doubt reaches. Empty if it needs none."""
    if result.total_range in (None, (result.total, result.total)):
        return "needs review" if result.needs_review else ""
    return f"needs review: {range_text(result)}"


def terms_of(result: KingdomResult) -> list[Term]:
    """The crowned territories, best first, and then what else earned points or explains some."""
    crowned = sorted((t for t in result.territories if t.crowns), key=lambda t: -t.points)
    terms = [Term(t.terrain.label, f"{t.size}×{t.crowns}", t.points, t.terrain) for t in crowned]
    if result.is_bare_total:
        terms = [Term("Counted at the table", "", result.score.bare_total)]
    return terms + [
        Term(line.label, line.reason or "", line.points)
        for line in result.score.lines
        if line.points != 0 or line.positions
    ]


def sum_text(result: KingdomResult) -> str:
    """The sum on one line.

    >>> from scorer import score_text
    >>> sum_text(score_text("W0 W1 C F1 F0", middle_kingdom=True).kingdoms[0])
    'Wheat 2×1 + Forest 2×1 + Middle Kingdom 10 = 14'
    """
    parts = (
        f"{t.label} {t.working if t.terrain else t.points}" for t in terms_of(result) if t.points
    )
    return f"{' + '.join(parts) or 'Nothing scores'} = {result.total}"


def doubt_texts(result: KingdomResult) -> list[str]:
    return [
        f"{_place_text(place)} was read as {result.kingdom.at(place) or 'empty'}, and may be "
        f"{' or '.join(str(other or 'empty') for other in others) or 'something else'}."
        for place, others in sorted(result.doubts.items())
    ]


def correction_texts(result: KingdomResult) -> list[str]:
    return [
        f"{_place_text(place)} is {result.kingdom.at(place) or 'empty'}, not {read or 'empty'}."
        for place, read in sorted((result.misread or {}).items())
    ]


def flags_of(result: KingdomResult) -> str:
    """The command line's flags that give this total."""
    return " ".join(flags_for(replace(result.options, size=result.score.size)))


def verdict_text(game: GameResult, name: Callable[[Standing], str] = lambda one: one.player) -> str:
    """Who won and why, and the totals that are still open."""
    if not game.ranking:
        return "No kingdom was scored."
    winners = list(map(name, game.winners))
    points = points_text(game.ranking[0].total)
    ranges = "".join(
        f" {name(one)}: {range_text(one.result)}."
        for one in game.ranking
        if range_text(one.result) != str(one.total)
    )
    best, next_best = game.margin or (0, 0)
    margin = f"{best} to {next_best}"
    reason = {
        "largest_territory": f": tied on {points}, with the largest territory, {margin}",
        "crowns": f": tied on {points} and on territory, with more crowns, {margin}",
        "shared": f": tied on {points}, and no tiebreak separates them",
    }.get(game.decided_by or "", f" with {points}")
    if game.winner_certain and range_text(game.ranking[0].result) != str(game.ranking[0].total):
        reason = ""
    outcome = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}{reason}."
    return (outcome if game.winner_certain else f"Provisional: {outcome}") + ranges


def solitaire_text(result: "SolitaireResult") -> str:
    from scorer.solitaire.rules import ERAS

    sum_of = " + ".join(map(str, result.points)) + " = " if len(result.eras) > 1 else ""
    if result.verdict:
        summary = f"Total: {sum_of}{result.total}. Verdict: {result.verdict.replace('_', ' ')}."
    else:
        summary = f"Running total after {len(result.eras)} of {ERAS} eras: {sum_of}{result.total}."
    return f"{summary} This is provisional." if result.needs_review else summary


def sheep_verdict_text(result: "SheepResult") -> str:
    from scorer.sheep.rules import find_tiebreak

    if not result.ranking:
        return "The field has no pasture, so there is nobody to rank."
    if not result.winners:
        return "Nobody has closed a safe enclosure yet."
    winners = " and ".join(one.colour for one in result.ranking if one.rank == 1).capitalize()
    points = points_text(result.ranking[0].total)
    if tiebreak := find_tiebreak(result.ranking):
        best, next_best = tiebreak.sheep
        decider = f"enclosure number {tiebreak.enclosure} by size"
        return f"{winners} wins: tied on {points}, and {decider} decides, {best} to {next_best}."
    if len(result.ranking) > 1 and result.ranking[1].rank == 1:
        return f"{winners} share the win with {points}."
    return f"{winners} wins with {points}."


def _place_text(place: Position) -> str:
    return f"Row {place[0] + 1}, column {place[1] + 1}"
