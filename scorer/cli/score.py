"""`kingdomino score`."""

from functools import partial

import typer

from scorer.cli import options as flags
from scorer.cli.annotations import AnnotationFolder, draw
from scorer.cli.batch import automatic_jobs, run_batch
from scorer.cli.inputs import failed_input, list_inputs
from scorer.cli.messages import BatchLog
from scorer.cli.output import print_header, print_score
from scorer.game.play import score_found
from scorer.game.results import ScoreResult
from scorer.inputs.folders import read_input
from scorer.rules.options import Options


def score(
    paths: flags.Paths,
    output: flags.TableFormatOption = flags.TableFormat.TEXT,
    excel: flags.Excel = False,
    jobs: flags.Jobs = None,
    annotate: flags.Annotate = None,
    middle_kingdom: flags.MiddleKingdom = False,
    harmony: flags.Harmony = False,
    size: flags.SizeOption = None,
    giants: flags.Giants = False,
    quests: flags.Quests = None,
) -> None:
    """Score photos, typed files and folders of them."""
    options = flags.rules_in_play(size, middle_kingdom, harmony, giants, quests)
    output = flags.table_format(output, excel)
    files = list_inputs(paths)
    annotations = AnnotationFolder(annotate, paths, files) if annotate else None
    jobs = jobs or automatic_jobs(files)
    job = partial(_score_file, options=options, with_picture=bool(annotations))
    log = BatchLog()
    print_header(output, of_games=False, excel=excel)
    with run_batch(job, files, jobs, _failure) as answers:
        for scored, picture in answers:
            print_score(output, scored)
            log.add(scored)
            if annotations:
                annotations.write(scored, picture)
    log.finish()
    if log.failed or (annotations and annotations.failed):
        raise typer.Exit(1)


def _score_file(
    path: str, options: Options, with_picture: bool
) -> tuple[ScoreResult, bytes | None]:
    scored = score_found(read_input(path), options)
    return scored, draw(scored) if with_picture else None


def _failure(path: str, reason: str) -> tuple[ScoreResult, bytes | None]:
    return ScoreResult(path, error=failed_input(path, reason).error), None
