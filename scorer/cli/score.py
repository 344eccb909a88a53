"""`kingdomino score`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.annotations import AnnotationFolder, draw
from scorer.cli.batch import automatic_jobs, run_batch
from scorer.cli.inputs import failed_input, list_inputs
from scorer.cli.messages import BatchLog
from scorer.cli.output import print_header, print_score
from scorer.game.hindsight import with_best
from scorer.game.results import ScoreResult
from scorer.game.scoring import score_found
from scorer.inputs.folders import read_input
from scorer.rules.options import Options

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox


@click.command()
@flags.paths
@flags.jobs
@flags.annotate
@flags.best
@flags.rule_options
@destination.text_json_or_csv
@flags.taught_box
def score(
    paths: Sequence[str],
    jobs: int | None,
    annotate: Path | None,
    best: bool,
    options: Options,
    box: "TaughtBox | None",
    format: flags.Format,
    excel: bool,
) -> None:
    """Score photos, typed files (.txt, .csv, .tsv) and folders of them."""
    files = list_inputs(paths)
    annotations = AnnotationFolder(annotate, paths, files) if annotate else None
    jobs = jobs or automatic_jobs(files)
    job = partial(_score_file, options=options, box=box, best=best, with_picture=bool(annotations))
    log = BatchLog()
    print_header(format, of_games=False, excel=excel)
    with run_batch(job, files, jobs, _failure) as answers:
        for scored, picture in answers:
            print_score(format, scored)
            log.add(scored)
            if annotations:
                annotations.write(scored, picture)
    log.finish()
    if log.failed or (annotations and annotations.failed):
        sys.exit(1)


def _score_file(
    path: str, options: Options, box: "TaughtBox | None", best: bool, with_picture: bool
) -> tuple[ScoreResult, bytes | None]:
    scored = score_found(read_input(path, box), options)
    scored = with_best(scored) if best else scored
    return scored, draw(scored) if with_picture else None


def _failure(path: str, reason: str) -> tuple[ScoreResult, bytes | None]:
    return ScoreResult(path, error=failed_input(path, reason).error), None
