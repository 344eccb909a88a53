"""`kingdomino teach`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from scorer.cli import options as flags
from scorer.cli.batch import automatic_jobs, run_batch
from scorer.cli.messages import printable, tell
from scorer.common.errors import ScorerError
from scorer.measure.folders import load_labelled
from scorer.measure.truth import Truth
from scorer.rules.choices import RULE_OPTIONS
from scorer.rules.kingdom import Kingdom
from scorer.rules.labels import places_label
from scorer.rules.options import OptionError, Options
from scorer.rules.rulebook import Ruleset
from scorer.teaching.box import TaughtBox
from scorer.teaching.checking import Dispute, can_be_built
from scorer.teaching.files import box_file, open_box
from scorer.teaching.learning import teach as learn
from scorer.teaching.lessons import Lesson, lessons_in
from scorer.vision.decode.photo import open_photo

_Outcome = tuple[str, Lesson | str]
"""Which kingdom of which photo, and its lesson or the reason why it gives none."""

_NO_GRID = "it has no grid to learn from"
_UNBUILDABLE = "the dominoes of {game} cannot build it, so check its squares"
_NOT_FOUND = "it was not found in the photo, so check its grid, or give its corners"


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option(
    "--output", metavar="FILE.box", type=flags.FILE, required=True, help="Write the box here."
)
@click.option("--rules", metavar=RULE_OPTIONS["rules"].metavar, help=RULE_OPTIONS["rules"].help)
def teach(folder: Path, output: Path, rules: str | None) -> None:
    """Learn the artwork of a box from photos with their true kingdoms, to read with --box.

    DIR is anything that `evaluate` takes. The kingdoms of one four-player game show a whole box.
    """
    try:
        options = Options.of(rules=rules)
    except OptionError as error:
        raise click.BadParameter(error.message, param_hint="--rules") from None
    if not _may_be_replaced(output):
        message = f"{output} is there already, and is no taught box. Name another file."
        raise click.BadParameter(message, param_hint="--output")
    flags.make_folder(output.parent, "--output")
    try:
        truths = load_labelled(folder, lambda name: tell(f"{name} is left out, as unchecked."))
    except ScorerError as error:
        tell(f"{folder}: {error.message} ({error.code})")
        sys.exit(1)
    typed = [one.kingdom for truth in truths for one in truth.kingdoms if one.kingdom]
    ruleset = options.for_squares({one for own in typed for _, one in own.squares()}).ruleset
    jobs = automatic_jobs([str(truth.path) for truth in truths])
    with run_batch(partial(_lessons_of, ruleset=ruleset), truths, jobs, _failure) as answers:
        outcomes = [outcome for answer in answers for outcome in answer]
    lessons = [(name, one) for name, one in outcomes if isinstance(one, Lesson)]
    for name, reason in outcomes:
        if isinstance(reason, str):
            tell(f"{name} is left out: {reason.rstrip('.')}.")
    if not lessons:
        tell(f"{folder}: There is no kingdom to learn from. (no_kingdom)")
        sys.exit(1)
    box, disputes = learn([lesson for _, lesson in lessons], ruleset)
    try:
        output.write_bytes(box_file(box))
    except OSError as error:
        raise click.ClickException(f"{output} cannot be written: {error.strerror}.") from None
    for line in _summary(box, lessons, disputes):
        print(printable(line))
    if len(lessons) < len(outcomes):
        sys.exit(1)


def _may_be_replaced(output: Path) -> bool:
    with suppress(ScorerError, OSError):
        return not output.exists() or not output.stat().st_size or bool(open_box(output))
    return False


def _lessons_of(truth: Truth, ruleset: Ruleset) -> list[_Outcome]:
    outcomes: list[_Outcome] = []
    sound: dict[str, tuple[Kingdom, Sequence[tuple[float, float]] | None]] = {}
    for number, one in enumerate(truth.kingdoms, start=1):
        name = f"{truth.name}, kingdom {number}" if truth.kingdoms[1:] else truth.name
        if one.kingdom is None or one.total_only:
            outcomes.append((name, _NO_GRID))
        elif not can_be_built(one.kingdom, ruleset):
            outcomes.append((name, _UNBUILDABLE.format(game=ruleset.title)))
        else:
            sound[name] = one.kingdom, one.corners
    try:
        views = [lessons_in(open_photo(truth.path), list(sound.values()))]
        unmarked = [(kingdom, None) for kingdom, _ in sound.values()]
        views += [lessons_in(open_photo(view), unmarked) for view in truth.other_views]
    except ScorerError as error:
        return _failure(truth, error.message)
    for name, *seen in zip(sound, *views, strict=True):
        outcomes += [(name, lesson) for lesson in seen if lesson] or [(name, _NOT_FOUND)]
    return outcomes


def _failure(truth: Truth, reason: str) -> list[_Outcome]:
    return [(truth.name, reason)]


def _summary(
    box: TaughtBox, lessons: Sequence[tuple[str, Lesson]], disputes: Sequence[Dispute]
) -> Iterator[str]:
    kingdoms = f"{len(lessons)} kingdom{'s' * (len(lessons) != 1)}"
    yield f"Learned {len(box.patterns)} squares of {box.ruleset.title}, from {kingdoms}."
    if box.unshown:
        faces = ", ".join(map(str, box.unshown))
        yield f"It was shown no sure {faces}, and will ask about squares that may be those."
    if disputes:
        yield "Check these squares. It will ask about them where the dominoes leave a doubt:"
    for index, place, rivals in disputes:
        name, lesson = lessons[index]
        others = " or ".join(map(str, rivals[:3]))
        yield f"  {name}, {places_label([place])}: {lesson.kingdom.at(place)} may be {others}"
