"""`kingdomino solitaire`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.errors import ScorerError
from scorer.files import is_typed, read_typed
from scorer.solitaire.notation import parse_eras, write_eras
from scorer.solitaire.result import EraTable, SolitaireResult
from scorer.solitaire.rules import ERAS

_INPUTS = "FILE | PHOTO..."

Inputs = Annotated[
    list[str],
    typer.Argument(metavar=_INPUTS, help="One typed file, or one photo an era, in order."),
]
Save = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Write the game as a new typed file, to answer its questions in and score again.",
    ),
]


def solitaire(
    inputs: Inputs, save: Save = None, output: flags.FormatOption = flags.Format.TEXT
) -> None:
    """Score the four-era solitaire from a typed file, or from a photo at the end of each era."""
    if len(inputs) > (1 if any(map(is_typed, inputs)) else ERAS):
        message = f"Give one typed file, or 1 to {ERAS} photos; got {len(inputs)} files."
        raise typer.BadParameter(message, param_hint=_INPUTS)
    if save and not is_typed(save):
        raise typer.BadParameter("Name a typed file, such as game.txt.", param_hint="--save")
    from_photos = not is_typed(inputs[0])
    try:
        result = SolitaireResult.of(_read_photos(inputs) if from_photos else _read_file(inputs[0]))
    except ScorerError as error:
        tell(f"{error.message} ({error.code})")
        result = SolitaireResult(error=error)
    if output is flags.Format.JSON:
        print_json(result.to_dict())
    elif not result.error:
        from scorer.cli.solitaire_text import print_solitaire

        print_solitaire(result)
    if result.error or (save and not _save(result, save)):
        raise typer.Exit(1)
    if from_photos and result.needs_review:
        first = f"mend {save}" if save else "run this again with --save game.txt, mend that file"
        tell(f"To settle the doubts, {first} and score it.")


def _about(path: str, error: ScorerError) -> ScorerError:
    return ScorerError(error.code, f"{path}: {error.message}")


def _read_file(path: str) -> list[EraTable]:
    try:
        return [EraTable(table) for table in parse_eras(read_typed(path))]
    except ScorerError as error:
        raise _about(path, error) from None


def _read_photos(paths: list[str]) -> list[EraTable]:
    from scorer.solitaire.inference.infer import infer_layers
    from scorer.solitaire.inference.photos import read_era
    from scorer.solitaire.inference.views import view_of_photo
    from scorer.vision.decode.photo import open_photo

    readings = []
    for path in paths:
        try:
            readings.append(read_era(open_photo(path)))
        except ScorerError as error:
            raise _about(path, error) from None
    eras = infer_layers([view_of_photo(reading.probabilities) for reading in readings])
    return [replace(era.seen, causes=one.causes) for era, one in zip(eras, readings, strict=True)]


def _save(result: SolitaireResult, path: Path) -> bool:
    notes = [[*era.warnings, *era.doubts] for era in result.eras]
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(write_eras([era.seen.table for era in result.eras], notes))
    except OSError as error:
        tell(f"{path}: The game was not saved: {error.strerror}.")
        return False
    return True
