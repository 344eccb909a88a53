"""`kingdomino evaluate`."""

from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from scorer.cli import options as flags
from scorer.cli.batch import run_batch
from scorer.cli.messages import printable, tell
from scorer.cli.output import print_json
from scorer.common.errors import ScorerError
from scorer.game.results import error_to_dict
from scorer.measure.truth import Truth, load_truth

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_WRITTEN_TRUTH = "truth.jsonl"


def evaluate(
    truth_file: Annotated[
        Path, typer.Argument(metavar="TRUTH.jsonl", help="One labelled photo a line.")
    ],
    output: flags.FormatOption = flags.Format.TEXT,
    jobs: Annotated[int, typer.Option(min=1, help="How many processes to use.")] = 1,
    stress: Annotated[
        bool, typer.Option("--stress", help="Measure harder copies of each photo.")
    ] = False,
    joined: Annotated[
        bool, typer.Option("--joined", help="Measure tables joined from two to four photos.")
    ] = False,
    cut_off: Annotated[
        bool, typer.Option("--cut-off", help="Measure copies with a row cut off by the frame.")
    ] = False,
    limits: Annotated[
        bool, typer.Option("--limits", help="Measure ever steeper and ever smaller copies.")
    ] = False,
    seated: Annotated[
        bool, typer.Option("--seated", help="Measure tables of two to four, seen from a seat.")
    ] = False,
    covered: Annotated[
        bool, typer.Option("--covered", help="Measure a covered square, or a clipped neighbour.")
    ] = False,
    edges: Annotated[
        bool, typer.Option("--edges", help="Measure kingdoms whose end is hard to tell.")
    ] = False,
    symbols: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Measure copies with the expansions' SVG symbols from here on them."
        ),
    ] = None,
    copies: Annotated[
        int | None, typer.Option(min=1, help="Copies of each photo.", show_default="2 a kind")
    ] = None,
    total: Annotated[
        int | None, typer.Option(min=1, help="Copies in all, in place of --copies.")
    ] = None,
    kinds: Annotated[
        list[str] | None, typer.Option("--kind", help="Make only copies of this kind. Repeatable.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed makes the same copies.")] = 0,
    only: Annotated[
        str, typer.Option(metavar="PATTERN", help="Only the photos whose names match.")
    ] = "*",
    save_failures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Write each failing picture here."),
    ] = None,
    write: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", file_okay=False, help="Only write the copies and their truth.jsonl here."
        ),
    ] = None,
) -> None:
    """Measure accuracy and speed on labelled photos."""
    switches = {"stress": stress, "joined": joined, "cut-off": cut_off, "limits": limits}
    switches |= {"seated": seated, "covered": covered, "edges": edges, "symbols": bool(symbols)}
    modes = [name for name, is_on in switches.items() if is_on]
    if len(modes) > 1 or (not modes and (copies or total or kinds or write)):
        raise typer.BadParameter(f"Choose one of {', '.join(f'--{name}' for name in switches)}.")
    if copies and total:
        raise typer.BadParameter("Give --copies or --total, not both.")
    try:
        truths = load_truth(truth_file)
    except ScorerError as error:
        tell(f"{truth_file}: {error.message} ({error.code})")
        if output is flags.Format.JSON:
            print_json({"error": error_to_dict(error), "warnings": [], "needs_review": True})
        raise typer.Exit(1) from None
    if write and (write / _WRITTEN_TRUTH).exists():
        raise typer.BadParameter(f"It already has a {_WRITTEN_TRUTH}.", param_hint="--write")
    for folder, flag in ((save_failures, "--save-failures"), (write, "--write")):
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
        return _answer(summarise(trials), warnings, output)
    try:
        suite = symbols_suite(symbols) if symbols else named_suite(modes[0], truths)
    except SymbolsError as error:
        raise typer.BadParameter(str(error), param_hint="--symbols") from None
    if unknown := [kind for kind in kinds or () if kind not in suite.kinds]:
        message = f"A kind of --{modes[0]} is one of {', '.join(suite.kinds)}; got {unknown[0]!r}."
        raise typer.BadParameter(message, param_hint="--kind")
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
        return _answer(written, warnings, output)
    job = partial(measure_copies, make=suite.make, failures=save_failures)
    trials, warnings = _run(job, plans, jobs)
    return _answer(summarise(trials), warnings, output)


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


def _answer(report: dict[str, Any], warnings: list[str], output: flags.Format) -> None:
    if output is flags.Format.JSON:
        print_json({"error": None, "warnings": warnings, "needs_review": bool(warnings)} | report)
    elif "written" in report:
        print(printable(f"Copies written: {report['written']}, listed in {report['truth']}"))
    elif report["photos"]:
        from scorer.cli.evaluate_text import print_report

        print_report(report)
    for warning in warnings:
        tell(warning)
    if warnings:
        raise typer.Exit(1)
