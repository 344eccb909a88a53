"""`kingdomino evaluate`."""

from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from scorer.cli import options as flags
from scorer.cli.batch import run_batch
from scorer.cli.messages import printable, tell
from scorer.cli.output import print_json
from scorer.errors import ScorerError
from scorer.measure.truth import Truth, load_truth
from scorer.results import error_to_dict

if TYPE_CHECKING:
    from scorer.measure.trials import Trial

_COPIES_OF_EACH_KIND = 2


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
    copies: Annotated[
        int | None, typer.Option(min=1, help="Copies of each photo.", show_default="2 a kind")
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
) -> None:
    """Measure accuracy and speed on labelled photos."""
    switches = {"stress": stress, "joined": joined, "cut-off": cut_off, "limits": limits}
    modes = [name for name, is_on in switches.items() if is_on]
    if len(modes) > 1 or (not modes and (copies or kinds)):
        raise typer.BadParameter("Choose one of --stress, --joined, --cut-off and --limits.")
    try:
        truths = load_truth(truth_file)
    except ScorerError as error:
        tell(f"{truth_file}: {error.message} ({error.code})")
        if output is flags.Format.JSON:
            print_json({"error": error_to_dict(error), "warnings": [], "needs_review": True})
        raise typer.Exit(1) from None
    if save_failures:
        flags.make_folder(save_failures, "--save-failures")

    from scorer.measure.summary import summarise
    from scorer.measure.trials import measure_copies, measure_photo

    job: Callable[[Truth], list[Trial] | str] = partial(measure_photo, failures=save_failures)
    if modes:
        make = _copy_maker(modes[0], truths, kinds, copies, seed)
        job = partial(measure_copies, make=make, failures=save_failures)
    chosen = [truth for truth in truths if fnmatch(truth.name, f"*{only}*")]
    with run_batch(job, chosen, jobs, _not_measured) as batch:
        answers = list(batch)
    trials = [trial for answer in answers if isinstance(answer, list) for trial in answer]
    warnings = [answer for answer in answers if isinstance(answer, str)]
    if not answers or not (trials or warnings):
        warnings.append("No photo in the file suits this run, so nothing was measured.")
    report = summarise(trials)
    if output is flags.Format.JSON:
        print_json({"error": None, "warnings": warnings, "needs_review": bool(warnings)} | report)
    elif trials:
        _print_report(report)
    for warning in warnings:
        tell(warning)
    if warnings:
        raise typer.Exit(1)


def _not_measured(truth: Truth, reason: str) -> "list[Trial] | str":
    return f"{truth.name} was not measured: {reason}"


def _copy_maker(
    mode: str, truths: list[Truth], kinds: list[str] | None, count: int | None, seed: int
) -> Callable[[Truth], Any]:
    from scorer.measure import copies

    makers: dict[str, tuple[tuple[str, ...], Callable[..., Any]]] = {
        "stress": (tuple(copies.STRESS), copies.disturbed_copies),
        "limits": (tuple(copies.LIMITS), copies.disturbed_copies),
        "joined": (copies.JOINED, partial(copies.joined_copies, among=truths)),
        "cut-off": (tuple(copies.CUT_OFF), copies.cut_off_copies),
    }
    known, make = makers[mode]
    if unknown := [kind for kind in kinds or () if kind not in known]:
        message = f"A kind of --{mode} is one of {', '.join(known)}; got {unknown[0]!r}."
        raise typer.BadParameter(message, param_hint="--kind")
    chosen = tuple(dict.fromkeys(kinds or known))
    return partial(
        make, plan=copies.CopyPlan(chosen, count or _COPIES_OF_EACH_KIND * len(chosen), seed)
    )


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "none"


def _print_report(report: dict[str, Any]) -> None:
    from scorer.cli.text import figures_table, plain_console

    lines = {
        "Exact photos": _share(report["exact"], report["photos"]),
        "Exact kingdoms": _share(report["exact_kingdoms"], report["kingdoms"]),
        "Right squares": _share(report["right_squares"], report["squares"]),
        "Silent errors": _share(report["silent_errors"], report["photos"]),
        "Silent misses": _share(report["silent_misses"], report["photos"]),
        "Flagged for review": _share(report["flagged"], report["photos"]),
        "Exact but flagged": _share(report["exact_flagged"], report["exact"]),
    }
    if report["time_ratio"]:
        lines["Mean time"] = (
            f"{report['mean_seconds'] * 1000:.1f} ms, {report['time_ratio']:.2f} times the "
            f"{report['mean_imread_seconds'] * 1000:.1f} ms of cv2.imread"
        )
    for name, value in lines.items():
        print(f"{name:20}{value}")
    if report["by_kind"]:
        table = figures_table("Kind", "Photos", "Exact", "Kingdoms", "Silent", "Flagged", "ms")
        for kind, row in report["by_kind"].items():
            table.add_row(
                printable(kind),
                str(row["photos"]),
                f"{row['exact'] / row['photos']:.1%}",
                f"{row['exact_kingdoms']}/{row['kingdoms']}",
                str(row["silent_errors"]),
                str(row["flagged"]),
                f"{row['mean_seconds'] * 1000:.0f}" if row["mean_seconds"] else "",
            )
        print(flush=True)
        plain_console().print(table)
    for heading, key in (("Failures", "failures"), ("Exact but flagged", "flagged_but_exact")):
        if report[key]:
            print(f"\n{heading}:")
        for entry in report[key]:
            notes = ["SILENT"] * entry["silent_error"] + entry["faults"]
            notes += [f"flagged as {', '.join(entry['causes'])}"] if entry["causes"] else []
            print(printable(f"  {entry['photo']}: {'; '.join(notes)}"))
