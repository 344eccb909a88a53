"""`kingdomino solitaire`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.api import score_solitaire
from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.common.errors import ScorerError
from scorer.common.files import is_typed
from scorer.solitaire.notation import write_eras
from scorer.solitaire.result import SolitaireResult
from scorer.solitaire.rules import ERAS

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox

_INPUTS = "FILE | PHOTO..."


@click.command()
@click.argument("inputs", metavar=_INPUTS, nargs=-1, required=True)
@click.option(
    "--save",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="Write the game as a new typed file, to answer its questions in and score again.",
)
@destination.text_or_json
@flags.taught_box
def solitaire(
    inputs: Sequence[str], save: Path | None, box: "TaughtBox | None", format: flags.Format
) -> None:
    """Score the four-era solitaire from a typed file, or from a photo at the end of each era."""
    if len(inputs) > (1 if any(map(is_typed, inputs)) else ERAS):
        message = f"Give one typed file, or 1 to {ERAS} photos; got {len(inputs)} files."
        raise click.BadParameter(message, param_hint=_INPUTS)
    if save and not is_typed(save):
        raise click.BadParameter("Name a typed file, such as game.txt.", param_hint="--save")
    from_photos = not is_typed(inputs[0])
    try:
        result = _score([Path(path) for path in inputs], from_photos, box)
    except ScorerError as error:
        tell(f"{error.message} ({error.code})")
        result = SolitaireResult(error=error)
    if format == "json":
        print_json(result.to_dict())
    elif not result.error:
        from scorer.cli.solitaire_text import print_solitaire

        print_solitaire(result)
    if result.error or (save and not _save(result, save)):
        sys.exit(1)
    if from_photos and result.needs_review:
        first = f"mend {save}" if save else "run this again with --save game.txt, mend that file"
        tell(f"To settle the doubts, {first} and score it.")


def _score(paths: list[Path], from_photos: bool, box: "TaughtBox | None") -> SolitaireResult:
    try:
        return score_solitaire(paths, box=box)
    except ScorerError as error:
        if from_photos:  # Its message already says which.
            raise
        raise ScorerError(error.code, f"{paths[0]}: {error.message}") from None


def _save(result: SolitaireResult, path: Path) -> bool:
    notes = [[*era.warnings, *era.doubts] for era in result.eras]
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(write_eras([era.seen.table for era in result.eras], notes))
    except OSError as error:
        tell(f"{path}: The game was not saved: {error.strerror}.")
        return False
    return True
