"""The report: one page with everything in it, which needs no other file and no network."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorer.common.errors import ScorerError
from scorer.game.names import without_direction_marks
from scorer.game.results import GameResult, ScoreResult
from scorer.present import advice, hindsight, palette, report_words, symbols, wording
from scorer.rules.kingdom import Kingdom, Position, sides
from scorer.tournament.results import TournamentResult

# A photo may take 80 kB of the report, with the drawn grid and the sum of each of its kingdoms.
_BYTES_A_PHOTO, _BYTES_A_KINGDOM = 70_000, 3_500
_CLOSE_UP, _WHOLE_PHOTO = 600, 960


@dataclass(frozen=True)
class _Section:
    title: str
    game: GameResult


def write_report(path: Path, result: Sequence[GameResult] | TournamentResult) -> None:
    # An earlier report stays whole until this one is.
    unfinished = path.with_name(f".{path.name}.part")
    try:
        with unfinished.open("w", encoding="utf-8", errors="replace") as file:
            file.writelines(report_parts(result, of_files=True))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def report_parts(
    result: Sequence[GameResult] | TournamentResult,
    title: str = "",
    *,
    language: str = "en",
    translate: Callable[[str], str] = str,
    of_files: bool = False,
) -> Iterator[str]:
    """The page, piece by piece. Without a title, it takes the folder's name.

    `translate` puts a `Message` into `language`, and leaves any other text as it is. Only a report
    `of_files` speaks of flags and of typed corrections.
    Each photo is drawn as its turn comes, so memory does not grow with their number.
    """
    tournament = result if isinstance(result, TournamentResult) else None
    if isinstance(result, TournamentResult):
        title = title or _folder_name(result.name) or report_words.TOURNAMENT
        sections = [_Section(one.title, one.game) for one in result.games]
    else:
        title = _folder_name(result[0].name) if len(result) == 1 else ""
        sections = [
            _Section(one.name if result[1:] else report_words.RANKING, one) for one in result
        ]
    environment = Environment(
        loader=PackageLoader("scorer.present"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=partial(_as_shown, translate),
    )
    return environment.get_template("report.html").generate(
        title=title or "Kingdomino",
        tournament=tournament,
        sections=sections,
        has_warnings=bool(tournament and tournament.notices)
        or any(_has_warnings(one.game) for one in sections),
        language=language,
        of_files=of_files,
        words=report_words,
        wording=wording,
        advice=advice,
        hindsight=hindsight,
        palette=palette,
        symbols=symbols,
        picture_of=_picture_of,
        is_close_up=_is_close_up,
        edges_of=_edges_of,
    )


def _as_shown(translate: Callable[[str], str], value: object) -> object:
    """Clean all text, since any of it may hold a file's name. Markup is made of cleaned text."""
    if isinstance(value, str) and not hasattr(value, "__html__"):
        return without_direction_marks(str(translate(value)))
    return value


def _has_warnings(game: GameResult) -> bool:
    return bool(game.warnings) or any(one.result.warnings for one in game.ranking)


def _folder_name(path: str) -> str:
    return Path(path).resolve().name if path else ""


def _is_close_up(scored: ScoreResult) -> bool:
    """Whether the photo is one kingdom's. Any other is shown whole, once."""
    return len(scored.kingdoms) == 1 and not any(one.needs_review for one in scored.left_out)


def _picture_of(scored: ScoreResult) -> str | None:
    """Also of a photo in which nothing was read, since somebody must type that one in."""
    from scorer.present.annotate import close_up, outlined
    from scorer.present.embedding import data_url
    from scorer.vision.decode.photo import open_photo

    try:
        photo = open_photo(scored.photo or scored.source)
        if _is_close_up(scored):
            image = close_up(photo, scored.kingdoms[0], _CLOSE_UP)
        else:
            image = outlined(photo, scored.kingdoms, scored.left_out, _WHOLE_PHOTO)
    except ScorerError:
        return None
    budget = _BYTES_A_PHOTO - len(scored.kingdoms) * _BYTES_A_KINGDOM
    return data_url(image, max(budget, _BYTES_A_PHOTO // 2))


def _edges_of(kingdom: Kingdom, place: Position) -> str:
    """The sides on which a square's territory ends, as the report's classes."""
    square = kingdom.at(place)
    return " ".join(
        name
        for name, beside in zip("nesw", sides(place), strict=True)
        if square and not ((other := kingdom.at(beside)) and other.terrain == square.terrain)
    )
