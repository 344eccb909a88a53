"""`kingdomino benchmark`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.errors import ScorerError
from scorer.measure.truth import load_truth


def benchmark(
    truth_file: Annotated[
        Path, typer.Argument(metavar="TRUTH.jsonl", help="The photos to use, as for evaluate.")
    ],
    output: flags.FormatOption = flags.Format.TEXT,
    batch: Annotated[
        int, typer.Option(min=10, help="The large batch, which is set against a tenth of it.")
    ] = 1000,
) -> None:
    """Measure speed and memory, each beside its baseline. Needs Linux or macOS."""
    if sys.platform == "win32":
        raise typer.BadParameter("Peak memory is measured on Linux and macOS only.")

    from scorer.measure.benchmark import BenchmarkError, run_benchmark

    try:
        truths = [truth for truth in load_truth(truth_file) if truth.kingdoms]
        for row in run_benchmark(truths, batch):
            if output is flags.Format.JSON:
                print_json(asdict(row) | {"ratio": row.ratio})
            else:
                print(
                    f"{row.measure:30}{row.value:8.1f} {row.unit:3}{row.ratio:6.2f} times "
                    f"{row.baseline} ({row.baseline_value:.1f} {row.unit})",
                    flush=True,
                )
    except (ScorerError, BenchmarkError, FileNotFoundError) as error:
        tell(f"{truth_file}: {error}")
        raise typer.Exit(1) from None
