"""`kingdomino evaluate`."""

import sys
from collections.abc import Callable, Sequence
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.batch import run_batch
from scorer.cli.messages import printable, tell
from scorer.cli.output import print_json
from scorer.common.errors import ScorerError
from scorer.game.results import error_to_dict
from scorer.measure.folders import load_labelled
from scorer.measure.truth import Truth

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_WRITTEN_TRUTH = "truth.jsonl"


_SUITES = {
    "stress": "Measure harder copies of each photo.",
    "joined": "Measure tables joined from two to four photos.",
    "cut-off": "Measure copies with a row cut off by the frame.",
    "limits": "Measure ever steeper and ever smaller copies.",
    "seated": "Measure tables of two to four, seen from a seat.",
    "covered": "Measure a covered square, or a clipped neighbour.",
    "edges": "Measure kingdoms whose end is hard to tell.",
    "hidden": "Measure a whole domino under a hand, a phone or paper.",
    "gaps": "Measure a real gap where a domino could lie.",
}
_COUNT = click.IntRange(min=1)


def _suite_flags(command: flags.Command) -> flags.Command:
    for name, description in reversed(_SUITES.items()):
        command = click.option(f"--{name}", is_flag=True, help=description)(command)
    return command


@click.command()
@click.argument("truth_file", metavar="TRUTH.jsonl|DIR", type=Path)
@click.option("--jobs", type=_COUNT, default=1, help="How many processes to use.")
@_suite_flags
@click.option(
    "--symbols",
    metavar="DIR",
    type=Path,
    help="Measure copies that have the expansions' SVG symbols from this folder drawn on them.",
)
@click.option("--copies", type=_COUNT, help="Copies of each photo. By default, 2 of each kind.")
@click.option("--total", type=_COUNT, help="Copies in all, in place of --copies.")
@click.option("--kind", "kinds", multiple=True, help="Make only copies of this kind. Repeatable.")
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, help="The same seed makes the same copies."
)
@click.option("--only", metavar="PATTERN", default="*", help="Only the photos whose names match.")
@click.option(
    "--save-failures", metavar="DIR", type=flags.FOLDER, help="Write each failing picture here."
)
@click.option(
    "--write",
    metavar="DIR",
    type=flags.FOLDER,
    help="Only write the copies and their truth.jsonl here.",
)
@click.option(
    "--matrix", metavar="FILE.png", type=flags.FILE, help="Draw the confusion matrix in this file."
)
@destination.text_or_json
def evaluate(
    truth_file: Path,
    format: flags.Format,
    jobs: int,
    symbols: Path | None,
    copies: int | None,
    total: int | None,
    kinds: Sequence[str],
    seed: int,
    only: str,
    save_failures: Path | None,
    write: Path | None,
    matrix: Path | None,
    **suites: bool,
) -> None:
    """Measure accuracy and speed on labelled photos.

    TRUTH.jsonl has one photo on each line. DIR holds photos with their corrections beside them, or
    the files that "Report a misreading" saves.
    """
    switches = {name: suites[name.replace("-", "_")] for name in _SUITES}
    switches["symbols"] = bool(symbols)
    modes = [name for name, is_on in switches.items() if is_on]
    if len(modes) > 1 or (not modes and (copies or total or kinds or write)):
        raise click.BadParameter(f"Choose one of {', '.join(f'--{name}' for name in switches)}.")
    if copies and total:
        raise click.BadParameter("Give --copies or --total, not both.")
    if matrix and (write or matrix.suffix.lower() != ".png"):
        message = "--write measures nothing." if write else "Name a picture, such as matrix.png."
        raise click.BadParameter(message, param_hint="--matrix")
    try:
        truths = load_labelled(truth_file, _tell_unchecked)
    except ScorerError as error:
        tell(f"{truth_file}: {error.message} ({error.code})")
        if format == "json":
            print_json({"error": error_to_dict(error), "warnings": [], "needs_review": True})
        sys.exit(1)
    if write and (write / _WRITTEN_TRUTH).exists():
        raise click.BadParameter(f"It already has a {_WRITTEN_TRUTH}.", param_hint="--write")
    photos = {photo.resolve() for one in truths for photo in (one.path, *one.other_views)}
    if matrix and matrix.resolve() in photos:
        raise click.BadParameter("It is one of the photos. Name another.", param_hint="--matrix")
    for flag, folder in (
        ("--save-failures", save_failures),
        ("--write", write),
        ("--matrix", matrix and matrix.parent),
    ):
        if folder:
            flags.make_folder(folder, flag)

    from scorer.measure.copies.suites import named_suite, symbols_suite
    from scorer.measure.copies.symbols import SymbolsError
    from scorer.measure.summary import summarise
    from scorer.measure.trials import measure_copies, measure_photo, write_copies

    def is_chosen(truth: Truth) -> bool:
        return fnmatch(truth.name, f"*{only}*")

    if not modes:
        chosen = list(filter(is_chosen, truths))
        trials, warnings = _run(partial(measure_photo, failures=save_failures), chosen, jobs)
        return _answer(summarise(trials), warnings, format, matrix)
    try:
        suite = symbols_suite(symbols) if symbols else named_suite(modes[0], truths)
    except SymbolsError as error:
        raise click.BadParameter(str(error), param_hint="--symbols") from None
    if unknown := [kind for kind in kinds if kind not in suite.kinds]:
        message = f"A kind of --{modes[0]} is one of {', '.join(suite.kinds)}; got {unknown[0]!r}."
        raise click.BadParameter(message, param_hint="--kind")
    kinds = list(dict.fromkeys(kinds or suite.kinds))
    if total:
        plans = suite.plans_in_all(truths, kinds, total, seed)
    else:
        plans = suite.plans(truths, kinds, copies, seed)
    plans = [(truth, plan) for truth, plan in plans if is_chosen(truth)]
    if write:
        lines, warnings = _run(partial(write_copies, make=suite.make, folder=write), plans, jobs)
        (write / _WRITTEN_TRUTH).write_text("".join(lines), "utf-8")
        written = {"written": len(lines), "truth": str(write / _WRITTEN_TRUTH)}
        return _answer(written, warnings, format)
    job = partial(measure_copies, make=suite.make, failures=save_failures)
    trials, warnings = _run(job, plans, jobs)
    return _answer(summarise(trials), warnings, format, matrix)


def _run(
    job: Callable[[Task], list[Outcome]], tasks: list[Task], jobs: int
) -> tuple[list[Outcome], list[str]]:
    """All that the tasks gave, and a warning for each that failed."""
    with run_batch(job, tasks, jobs, _not_measured) as batch:
        answers = list(batch)
    outcomes = [outcome for answer in answers if isinstance(answer, list) for outcome in answer]
    warnings = [answer for answer in answers if isinstance(answer, str)]
    if not outcomes and not warnings:
        warnings.append("No photo in the file suits this run, so nothing was measured.")
    return outcomes, warnings


def _not_measured(task: Any, reason: str) -> Any:
    truth = task if isinstance(task, Truth) else task[0]
    return f"{truth.name} was not measured: {reason}"


def _answer(
    report: dict[str, Any], warnings: list[str], format: flags.Format, matrix: Path | None = None
) -> None:
    if matrix:
        from scorer.present.matrix import matrix_picture

        try:
            matrix_picture(report).save(matrix)
        except OSError as error:
            warnings.append(f"{matrix} cannot be written: {error.strerror}.")
    if format == "json":
        print_json({"error": None, "warnings": warnings, "needs_review": bool(warnings)} | report)
    elif "written" in report:
        print(printable(f"Copies written: {report['written']}, listed in {report['truth']}"))
    elif report["photos"]:
        from scorer.cli.evaluate_text import print_report

        print_report(report)
    for warning in warnings:
        tell(warning)
    if warnings:
        sys.exit(1)


def _tell_unchecked(photo: str) -> None:
    tell(f"{photo} is left out, since nobody has checked its kingdoms.")
