"""The one way from inputs to a ranked game, for the library, the command line and the page.

It has two halves, `settle_game` and `rank_game`, because the page stores what the first gives and
lays the players' edits over it before the second.
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scorer.errors import ScorerError
from scorer.files import decode_typed, is_typed, read_typed
from scorer.results import GameResult, KingdomResult, ScoreResult, Standing
from scorer.rules.kingdom import Kingdom
from scorer.rules.notation import parse_kingdom
from scorer.rules.options import Options
from scorer.rules.ranking import rank_scores
from scorer.rules.scoring import Adjustment, score_kingdom

if TYPE_CHECKING:
    from scorer.vision.reading import Reading, Settled

PhotoSource = str | os.PathLike[str] | bytes


@dataclass(frozen=True)
class Found:
    """What one input holds, before the box and the options have their say."""

    source: str
    typed: Kingdom | None = None
    readings: "tuple[Reading, ...]" = ()
    error: ScorerError | None = None


@dataclass(frozen=True)
class Entrant:
    """A kingdom on its way from the first half to the second."""

    kingdom: Kingdom
    extra_points: int = 0
    """Penalties and house rules, plus or minus."""
    wins_outright: bool = False
    settled: "Settled | None" = None
    """How a photo showed it, where the result should carry the photo's doubts."""

    @classmethod
    def seen(cls, settled: "Settled") -> "Entrant":
        return cls(settled.kingdom, settled=settled)


def score_photo(
    photo: PhotoSource,
    *,
    size: int | None = None,
    middle_kingdom: bool = False,
    harmony: bool = False,
    giants: bool = False,
    quests: Iterable[str] = (),
) -> ScoreResult:
    """Score every kingdom in a photo, given as a path or as the file's bytes.

    Raises `ScorerError` for a photo that cannot be scored.
    """
    options = Options.of(
        size, quests, middle_kingdom=middle_kingdom, harmony=harmony, giants=giants
    )
    source = "<photo>" if isinstance(photo, bytes | bytearray | memoryview) else os.fspath(photo)
    return score_found(Found(source, readings=_read_source(photo)), options)


def score_text(
    text: str | bytes,
    *,
    size: int | None = None,
    middle_kingdom: bool = False,
    harmony: bool = False,
    giants: bool = False,
    quests: Iterable[str] = (),
) -> ScoreResult:
    r"""Score a typed kingdom, given as text or as a file's bytes.

    Raises `ScorerError` for text that is not a grid.

    >>> score_text("C W1 F0\n. W0 F0").kingdoms[0].total
    2
    """
    options = Options.of(
        size, quests, middle_kingdom=middle_kingdom, harmony=harmony, giants=giants
    )
    kingdom = parse_kingdom(text if isinstance(text, str) else decode_typed(text))
    return score_found(Found("<text>", typed=kingdom), options)


def find_kingdoms(path: str) -> Found:
    """Read a typed file or a photo, keeping any error as part of the answer."""
    try:
        if is_typed(path):
            return Found(path, typed=parse_kingdom(read_typed(path)))
        return Found(path, readings=_read_source(path))
    except ScorerError as error:
        # A fresh error, since the traceback of the one raised holds on to the photo.
        return Found(path, error=ScorerError(error.code, error.message))


def score_found(found: Found, options: Options) -> ScoreResult:
    """Score one input by itself."""
    game = score_game("", [found], options)
    (scored,) = game.inputs
    return scored if scored.error else ScoreResult.of(scored.source, scored.kingdoms, game.options)


def score_game(name: str, inputs: Sequence[Found], options: Options) -> GameResult:
    """Rank all the kingdoms of these inputs, which share one size and one box."""
    settled = iter(settle_game([one for found in inputs for one in found.readings], options))
    entrants = []
    for found in inputs:
        entrants += [Entrant(found.typed)] if found.typed else []
        entrants += [Entrant.seen(next(settled)) for _ in found.readings]
    game = rank_game(entrants, options)
    in_order = iter(game.in_order)
    results, labelled = [], {}
    for found in inputs:
        own = [next(in_order) for _ in range(bool(found.typed) + len(found.readings))]
        results.append(ScoreResult(found.source, tuple(one.result for one in own), found.error))
        for number, one in enumerate(own, start=1):
            labelled[one.index] = replace(one, source=found.source, number=number)
    ranking = tuple(labelled[one.index] for one in game.ranking)
    return replace(game, name=name, inputs=tuple(results), ranking=ranking)


def settle_game(readings: "Sequence[Reading]", options: Options) -> "list[Settled]":
    """The first half: the likeliest kingdoms that one box allows for all of a game's readings."""
    if not readings:
        return []
    from scorer.vision.correct.settle import settle

    return settle(readings, options.box)


def rank_game(entrants: Sequence[Entrant], options: Options) -> GameResult:
    """The second half: score these kingdoms at one size, and rank them."""
    options = options.for_game([entrant.kingdom for entrant in entrants])
    results = [_score(entrant, options) for entrant in entrants]
    ranking = rank_scores([result.score for result in results])
    standings = tuple(Standing(index, rank, results[index]) for index, rank in ranking.places)
    return GameResult(standings, ranking.decided_by, ranking.margin, options)


def _score(entrant: Entrant, options: Options) -> KingdomResult:
    adjustment = Adjustment(entrant.extra_points, entrant.wins_outright)
    score = score_kingdom(entrant.kingdom, options, adjustment)
    result = KingdomResult(entrant.kingdom, score, options)
    return result.seen_as(entrant.settled) if entrant.settled else result


def _read_source(source: PhotoSource) -> "tuple[Reading, ...]":
    from scorer.vision.decode.photo import open_photo
    from scorer.vision.read.pipeline import read_photo

    return tuple(read_photo(open_photo(source)))
