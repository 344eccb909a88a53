"""`kingdomino benchmark`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.common.errors import ScorerError
from scorer.measure.truth import Truth, load_truth

if TYPE_CHECKING:
    from scorer.measure.speed.benchmark import BenchmarkRow


_PARTS = ("speed", "memory", "batch", "table")


@click.command()
@click.argument("truth_file", metavar="TRUTH.jsonl", type=Path)
@click.option(
    "--batch",
    type=click.IntRange(min=10),
    default=1000,
    show_default=True,
    help="The number of photos in the large batch, which is compared with a tenth as many.",
)
@click.option(
    "--against", metavar="DIR", type=Path, help="Compare the speed with this other checkout."
)
@click.option(
    "--part",
    "parts",
    type=click.Choice(_PARTS),
    multiple=True,
    help="Measure only this. Repeatable.",
)
@destination.text_or_json
def benchmark(
    truth_file: Path, batch: int, against: Path | None, parts: Sequence[str], format: flags.Format
) -> None:
    """Measure speed and memory, each beside its baseline. It needs Linux or macOS.

    TRUTH.jsonl lists the photos to use, as for evaluate.
    """
    if sys.platform == "win32":
        raise click.BadParameter("Peak memory is measured on Linux and macOS only.")

    from scorer.measure.copies.tables import TooFewKingdomsError
    from scorer.measure.speed import benchmark as rows
    from scorer.measure.speed.checkouts import check_checkout
    from scorer.measure.speed.processes import BenchmarkError

    makers: dict[str, Callable[[Sequence[Truth]], Iterator[rows.BenchmarkRow]]] = {
        "speed": rows.speed_rows,
        "memory": rows.memory_rows,
        "batch": partial(rows.batch_rows, batch=batch),
        "table": rows.table_rows,
    }
    chosen = [makers[part] for part in dict.fromkeys(parts or (() if against else makers))]
    if against:
        try:
            check_checkout(against)
        except BenchmarkError as error:
            raise click.BadParameter(str(error), param_hint="--against") from None
        chosen.insert(0, partial(rows.checkout_rows, other=against))
    try:
        truths = [truth for truth in load_truth(truth_file) if truth.kingdoms]
        if not truths:
            raise BenchmarkError("None of these photos shows a kingdom.")
        for make in chosen:
            try:
                for row in make(truths):
                    _print(row, format)
            except TooFewKingdomsError as error:
                tell(f"The table of four is left out, since {error}.")
    except (ScorerError, BenchmarkError, FileNotFoundError) as error:
        tell(f"{truth_file}: {error}")
        sys.exit(1)


def _print(row: "BenchmarkRow", format: flags.Format) -> None:
    if format == "json":
        print_json(asdict(row) | {"ratio": row.ratio})
    else:
        print(
            f"{row.measure:30}{row.value:8.1f} {row.unit:3}{row.ratio:6.2f} times "
            f"{row.baseline} ({f'{row.baseline_value:.1f} {row.unit}'.strip()})",
            flush=True,
        )
