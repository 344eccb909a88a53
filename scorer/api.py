"""From an input to its result: first find its kingdoms, then score them with their game."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer.errors import ScorerError
from scorer.files import decode_typed, is_typed, read_typed
from scorer.results import GameResult, KingdomResult, ScoreResult
from scorer.rules.bonuses import Quest
from scorer.rules.kingdom import Kingdom
from scorer.rules.notation import parse_kingdom
from scorer.rules.scoring import Options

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
    options = Options(size, middle_kingdom, harmony, giants, _parse_quests(quests))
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
    options = Options(size, middle_kingdom, harmony, giants, _parse_quests(quests))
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
    (scored,), options = _score_together([found], options)
    return scored if scored.error else ScoreResult.of(scored.source, scored.kingdoms, options)


def score_game(name: str, inputs: Sequence[Found], options: Options) -> GameResult:
    """Rank all the kingdoms of these inputs, which share one size and one box."""
    return GameResult.of(name, *_score_together(inputs, options))


def _parse_quests(quests: Iterable[str]) -> tuple[Quest, ...]:
    return tuple(map(Quest.parse, [quests] if isinstance(quests, str) else quests))


def _read_source(source: PhotoSource) -> "tuple[Reading, ...]":
    from scorer.vision.decode.photo import open_photo
    from scorer.vision.read.pipeline import read_photo

    return tuple(read_photo(open_photo(source)))


def _settle(readings: "list[Reading]", options: Options) -> "list[Settled]":
    if not readings:
        return []
    from scorer.vision.correct.settle import settle

    return settle(readings, options.box)


def _score_together(inputs: Sequence[Found], options: Options) -> tuple[list[ScoreResult], Options]:
    settled = _settle([reading for found in inputs for reading in found.readings], options)
    typed = [found.typed for found in inputs if found.typed]
    options = options.for_game(typed + [one.kingdom for one in settled])
    from_photos = (KingdomResult.of_settled(one, options) for one in settled)
    results = []
    for found in inputs:
        kingdoms = [KingdomResult.of(found.typed, options)] if found.typed else []
        kingdoms += [next(from_photos) for _ in found.readings]
        results.append(ScoreResult(found.source, tuple(kingdoms), found.error))
    return results, options
