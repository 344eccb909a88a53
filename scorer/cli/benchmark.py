"""`kingdomino benchmark`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.common.errors import ScorerError
from scorer.measure.truth import Truth, load_truth

if TYPE_CHECKING:
    from scorer.measure.speed.benchmark import BenchmarkRow


class BenchmarkPart(StrEnum):
    SPEED = "speed"
    MEMORY = "memory"
    BATCH = "batch"
    TABLE = "table"


def benchmark(
    truth_file: Annotated[
        Path, typer.Argument(metavar="TRUTH.jsonl", help="The photos to use, as for evaluate.")
    ],
    output: flags.FormatOption = flags.Format.TEXT,
    batch: Annotated[
        int, typer.Option(min=10, help="The large batch, which is set against a tenth of it.")
    ] = 1000,
    against: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Set the speed against this other checkout instead."),
    ] = None,
    parts: Annotated[
        list[BenchmarkPart] | None, typer.Option("--part", help="Measure only this. Repeatable.")
    ] = None,
) -> None:
    """Measure speed and memory, each beside its baseline. Needs Linux or macOS."""
    if sys.platform == "win32":
        raise typer.BadParameter("Peak memory is measured on Linux and macOS only.")

    from scorer.measure.copies.tables import TooFewKingdomsError
    from scorer.measure.speed import benchmark as rows
    from scorer.measure.speed.checkouts import check_checkout
    from scorer.measure.speed.processes import BenchmarkError

    makers: dict[BenchmarkPart, Callable[[Sequence[Truth]], Iterator[rows.BenchmarkRow]]] = {
        BenchmarkPart.SPEED: rows.speed_rows,
        BenchmarkPart.MEMORY: rows.memory_rows,
        BenchmarkPart.BATCH: partial(rows.batch_rows, batch=batch),
        BenchmarkPart.TABLE: rows.table_rows,
    }
    chosen = [makers[part] for part in dict.fromkeys(parts or (() if against else makers))]
    if against:
        try:
            check_checkout(against)
        except BenchmarkError as error:
            raise typer.BadParameter(str(error), param_hint="--against") from None
        chosen.insert(0, partial(rows.checkout_rows, other=against))
    try:
        truths = [truth for truth in load_truth(truth_file) if truth.kingdoms]
        if not truths:
            raise BenchmarkError("None of these photos shows a kingdom.")
        for make in chosen:
            try:
                for row in make(truths):
                    _print(row, output)
            except TooFewKingdomsError as error:
                tell(f"The table of four is left out, since {error}.")
    except (ScorerError, BenchmarkError, FileNotFoundError) as error:
        tell(f"{truth_file}: {error}")
        raise typer.Exit(1) from None


def _print(row: "BenchmarkRow", output: flags.Format) -> None:
    if output is flags.Format.JSON:
        print_json(asdict(row) | {"ratio": row.ratio})
    else:
        print(
            f"{row.measure:30}{row.value:8.1f} {row.unit:3}{row.ratio:6.2f} times "
            f"{row.baseline} ({f'{row.baseline_value:.1f} {row.unit}'.strip()})",
            flush=True,
        )
