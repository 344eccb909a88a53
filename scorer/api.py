"""The library's functions. Each turns its arguments into inputs for `scorer.game` to score."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO, TypeAlias, Unpack

from scorer.common.errors import ScorerError
from scorer.common.files import PHOTO_SUFFIXES
from scorer.game.found import Found
from scorer.game.hindsight import with_best
from scorer.game.results import GameResult, Notice, ScoreResult
from scorer.game.scoring import check_artwork, score_found, score_inputs
from scorer.inputs import objects
from scorer.inputs.found import found_in_text
from scorer.rules.choices import RuleKeywords, chosen_options
from scorer.rules.options import Options

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from scorer.sheep.result import SheepResult
    from scorer.solitaire.result import SolitaireResult
    from scorer.teaching.box import TaughtBox

PathLike: TypeAlias = str | os.PathLike[str]
PhotoSource: TypeAlias = "PathLike | bytes | BinaryIO | Image | NDArray[Any]"
TextSource: TypeAlias = "PathLike | bytes | TextIO | Sequence[str] | Sequence[Sequence[object]]"
AnySource: TypeAlias = "PhotoSource | TextSource"
BoxSource: TypeAlias = "PathLike | bytes | BinaryIO | TaughtBox"


def score_photo(
    photo: PhotoSource,
    *,
    bgr: bool = False,
    best: bool = False,
    box: "BoxSource | None" = None,
    **rules: Unpack[RuleKeywords],
) -> ScoreResult:
    """Score every kingdom in a photo: a path, bytes, an open file, a PIL image or an RGB array.

    Pass `bgr=True` for OpenCV's arrays. Raises `ScorerError` for a photo that cannot be scored.
    With `best=True`, `to_dict` includes each kingdom's best layout.
    `box` is a file that `kingdomino teach` wrote, to read its artwork by its rules.
    The other keywords choose the rules, as the command's flags do: `size=7, harmony=True`.
    """
    taught, options = _with_box(box, chosen_options(**rules))
    check_artwork(options.ruleset)
    scored = score_found(objects.read_photo(photo, bgr, taught), options)
    return with_best(scored) if best else scored


def score_text(
    text: TextSource,
    *,
    best: bool = False,
    **rules: Unpack[RuleKeywords],
) -> ScoreResult:
    r"""Score a typed kingdom: text, a sequence of rows, or a file as a `Path`, open or in bytes.

    Raises `ScorerError` for text that is not a grid.

    >>> score_text("C W1 F0\n. W0 F0").kingdoms[0].total
    2
    """
    options = chosen_options(**rules)
    found = found_in_text(objects.text_of(text), objects.source_of(text, "<text>"))
    scored = score_found(found, options)
    return with_best(scored) if best else scored


def score_game(
    inputs: "Iterable[AnySource] | Mapping[str, AnySource] | PathLike",
    *,
    bgr: bool = False,
    best: bool = False,
    finished: bool = False,
    advice: bool = False,
    offer: Iterable[int | str] | int | str = (),
    box: "BoxSource | None" = None,
    **rules: Unpack[RuleKeywords],
) -> GameResult:
    """Rank photos, paths and typed kingdoms as one game. A mapping names their players.

    An input that cannot be scored is among the result's `failures`, and makes it provisional.
    `finished` says that the game is over, whatever its photos look like. `advice` adds what its
    players may know, and `offer` does too, for the dominoes with these numbers on their backs.

    >>> score_game({"Ann": "C W1 W0", "Bo": "C M3 W0"})
    <GameResult Bo 3, Ann 2>
    """
    from scorer.game.advising import with_advice
    from scorer.inputs.corrections import game_files, read_game_file

    taught, options = _with_box(box, chosen_options(**rules))
    offered = options.dominoes_numbered(offer)
    given = _players_and_inputs(inputs)
    paths = [os.fspath(one) for _, one in given if objects.is_path(one)]
    # Listed together, so that a correction that is given with its photo counts once.
    unread, _ = game_files(paths)
    found: list[Found] = []
    notices: list[Notice] = []
    for player, one in given:
        if not objects.is_path(one):
            found.append(replace(objects.read_either(one, bgr, taught), player=player))
            continue
        path = os.fspath(one)
        own = [file for file in unread if file.given == path]
        unread = [file for file in unread if file.given != path]
        for file in own if player is None else game_files([path])[0]:
            read, noticed = read_game_file(replace(file, player=player), taught)
            found += read
            notices += noticed
    name = paths[0] if len(paths) == len(given) == 1 else ""
    game = score_inputs(found, options, name, notices, finished=finished)
    game = with_advice(game, offered) if advice or offered else game
    return with_best(game) if best else game


def score_solitaire(
    game: "TextSource | Sequence[PhotoSource]", *, bgr: bool = False, box: "BoxSource | None" = None
) -> "SolitaireResult":
    """Score the four-era solitaire from its typed file or text, or from one photo an era."""
    from scorer.solitaire.notation import parse_eras
    from scorer.solitaire.result import EraTable, SolitaireResult
    from scorer.solitaire.rules import ERAS

    taught, _ = _with_box(box, Options.of(rules="kingdomino"))
    items = list(map(objects.contents, game if isinstance(game, list | tuple) else [game]))
    if not any(map(objects.is_photo, items)):
        tables = parse_eras(_typed_game(items[0] if len(items) == 1 else items))
        return SolitaireResult.of([EraTable(table) for table in tables])
    if len(items) > ERAS or not all(map(objects.is_photo, items)):
        raise ValueError(f"Give one typed game, or 1 to {ERAS} photos; got {len(items)} inputs.")
    from scorer.solitaire.inference.infer import infer_layers
    from scorer.solitaire.inference.views import view_of_photo
    from scorer.vision.review.causes import Cause

    readings = []
    for era, photo in enumerate(items, start=1):
        try:
            readings.append(objects.read_era_photo(photo, bgr, taught))
        except ScorerError as error:
            source = os.fspath(photo) if objects.is_path(photo) else f"Era {era}"
            raise ScorerError(error.code, f"{source}: {error.message}") from None
    eras = infer_layers([view_of_photo(reading.probabilities) for reading in readings])
    return SolitaireResult.of(
        [
            replace(era.seen, causes=tuple(map(Cause, one.causes)))
            for era, one in zip(eras, readings, strict=True)
        ]
    )


def score_sheep(
    field: TextSource,
    *,
    players: Iterable[str] | None = None,
    bonuses: Mapping[str, int] | None = None,
) -> "SheepResult":
    """Score La Guerre des Moutons from its typed file or text.

    Without `players`, every colour that appears is ranked. `bonuses` are for stopping early.
    """
    from scorer.inputs.shepherds import check_bonuses, check_players
    from scorer.sheep.notation import parse_field
    from scorer.sheep.result import SheepResult

    in_play = None if players is None else check_players(players)
    earned = check_bonuses((bonuses or {}).items(), in_play)
    named = os.fspath(field) if isinstance(field, str | os.PathLike) else ""
    if objects.is_pixels(field) or Path(named).suffix.lower() in PHOTO_SUFFIXES:
        raise ScorerError("unreadable", "This game is not read from photos. Type its cards.")
    return SheepResult.of(parse_field(_typed_game(field)), in_play, earned)


def _with_box(box: Any, options: Options) -> "tuple[TaughtBox | None, Options]":
    if box is None:
        return None, options
    from scorer.teaching.box import TaughtBox
    from scorer.teaching.files import open_box

    taught = box if isinstance(box, TaughtBox) else open_box(objects.contents(box))
    return taught, taught.in_play(options)


def _typed_game(game: Any) -> str:
    return objects.text_of(Path(game) if objects.is_path(game) else game)


def _players_and_inputs(inputs: Any) -> list[tuple[str | None, Any]]:
    if isinstance(inputs, Mapping):
        return [(str(player), one) for player, one in inputs.items()]
    is_one = isinstance(inputs, str | bytes | os.PathLike) or hasattr(inputs, "read")
    if is_one or objects.is_pixels(inputs):
        return [(None, inputs)]
    if not isinstance(inputs, Iterable):
        kind = type(inputs).__name__
        raise TypeError(f"Give a sequence of inputs, or a mapping from names to them; got {kind}.")
    return [(None, one) for one in inputs]
