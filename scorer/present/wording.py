"""Results in words, for the terminal, the report, pictures and notebooks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from scorer.common.messages import Message, counted, joined
from scorer.game.results import GameResult, KingdomResult, Standing
from scorer.rules.choices import flags_for
from scorer.rules.kingdom import Position, Square, Terrain

if TYPE_CHECKING:  # The side games are loaded by their first use.
    from scorer.sheep.result import SheepResult
    from scorer.solitaire.result import SolitaireResult


_BOTH, _EITHER = Message("{one} and {other}"), Message("{one} or {other}")
_OUTCOMES = {
    "largest_territory": Message(
        "{winners} wins: tied on {points}, with the largest territory, {best} to {next_best}."
    ),
    "crowns": Message(
        "{winners} wins: tied on {points} and on territory, with more {crowns}, "
        "{best} to {next_best}."
    ),
    "shared": Message("{winners} share the win: tied on {points}, and no tiebreak separates them."),
}


class Term(NamedTuple):
    """One line of a kingdom's sum."""

    label: str
    working: str
    points: int | None
    """`None` for a piece that counts through its territory."""
    terrain: Terrain | None = None


def points_text(count: int) -> Message:
    return counted("{count} point", "{count} points", count)


def range_text(result: KingdomResult) -> str:
    """The total, or the totals that its photo allows, as in "41 to 43"."""
    low, high = result.total_range or (result.total, result.total)
    return str(low) if low == high else Message("{low} to {high}", low=low, high=high)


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
        terms = [Term(Message("Counted at the table"), "", result.score.bare_total)]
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
    template = Message("{place} was read as {read}, and may be {others}.")
    return [
        template.filled(
            place=_place_text(place),
            read=_or_empty(result.kingdom.at(place)),
            others=_listed(_EITHER, [*map(_or_empty, others)] or [Message("something else")]),
        )
        for place, others in sorted(result.doubts.items())
    ]


def correction_texts(result: KingdomResult) -> list[str]:
    template = Message("{place} is {true}, not {read}.")
    return [
        template.filled(
            place=_place_text(place), true=_or_empty(result.kingdom.at(place)), read=_or_empty(read)
        )
        for place, read in sorted((result.misread or {}).items())
    ]


def rules_text(result: KingdomResult) -> Message:
    """The rules that give this total, in a player's words."""
    options, size = result.options, result.score.size
    titles = [book.title for book in options.rulebooks]
    return joined(" · ", [*titles, f"{size}×{size}", *(quest.label for quest in options.quests)])


def flags_of(result: KingdomResult) -> str:
    """The command line's flags that give this total."""
    return " ".join(flags_for(replace(result.options, size=result.score.size)))


def verdict_text(game: GameResult, name: Callable[[Standing], str] = lambda one: one.player) -> str:
    """Who won and why, and the totals that are still open."""
    if not game.ranking:
        return Message("No kingdom was scored.")
    first = _listed(_BOTH, [*map(name, game.winners)])
    outcome = _outcome(game, first) if game.finished else _lead(game, first)
    if not game.lead_certain:
        outcome = Message("Provisional: {outcome}", outcome=outcome)
    ranges = (
        Message("{player}: {totals}.", player=name(one), totals=range_text(one.result))
        for one in game.ranking
        if range_text(one.result) != str(one.total)
    )
    return joined(" ", [outcome, *ranges])


def _lead(game: GameResult, leaders: object) -> Message:
    if len(game.winners) > 1:
        lead = Message("{leaders} are level on {points}.")
    else:
        lead = Message("{leaders} leads with {points}.")
    rounds = counted("{count} round", "{count} rounds", game.rounds_left)
    if game.finished is None:
        left = Message("The game may be over, or have {rounds} left.", rounds=rounds)
    else:
        left = Message("The game is still being played, with {rounds} left.", rounds=rounds)
    return joined(
        " ", [lead.filled(leaders=leaders, points=points_text(game.ranking[0].total)), left]
    )


def _outcome(game: GameResult, winners: object) -> Message:
    first = game.ranking[0]
    if game.winner_certain and range_text(first.result) != str(first.total):
        template = Message("{winners} wins.")
    else:
        template = _OUTCOMES.get(game.decided_by or "", Message("{winners} wins with {points}."))
    best, next_best = game.margin or (0, 0)
    return template.filled(
        crowns=game.options.ruleset.crowns_word,
        winners=winners,
        points=points_text(first.total),
        best=best,
        next_best=next_best,
    )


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


def _place_text(place: Position) -> Message:
    return Message("Row {row}, column {column}", row=place[0] + 1, column=place[1] + 1)


def _or_empty(square: Square | None) -> object:
    return square or Message("empty")


def _listed(pair: Message, parts: Sequence[object]) -> object:
    """Nested by halves, so that a long list stays shallow."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    return pair.filled(one=_listed(pair, parts[:half]), other=_listed(pair, parts[half:]))
