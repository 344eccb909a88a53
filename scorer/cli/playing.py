"""What `game` and `tournament` share: scoring each table's files, and writing the evidence."""

import sys
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.cli.annotations import AnnotationFolder
from scorer.cli.batch import automatic_jobs, run_batch
from scorer.cli.inputs import failed_input, tell_of_spreadsheets
from scorer.cli.messages import BatchLog, tell
from scorer.cli.options import make_folder
from scorer.game.found import Found
from scorer.game.results import GameResult, Notice
from scorer.game.scoring import score_inputs
from scorer.inputs.corrections import GameFile, read_game_file
from scorer.rules.options import Options

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox
    from scorer.tournament.results import TournamentResult


class GameBatch:
    def __init__(
        self,
        games: Sequence[tuple[str, Sequence[GameFile]]],
        given: Sequence[str],
        annotate: Path | None,
        report: Path | None,
    ) -> None:
        """`games` are each one's name and files. A wrong flag stops the command here."""
        tell_of_spreadsheets(given)
        self._games = games
        self._files = [file for _, members in games for file in members]
        self._paths = [file.path for file in self._files]
        if report:
            if report.suffix.lower() not in (".html", ".htm"):
                message = "Name a web page, such as report.html."
                raise click.BadParameter(message, param_hint="--report")
            make_folder(report.parent, "--report")
        self._report = report
        self._annotations = AnnotationFolder(annotate, given, self._paths) if annotate else None
        self._log = BatchLog()
        self._failed = False

    def play(
        self,
        options: Options,
        jobs: int | None,
        *,
        finished: bool,
        box: "TaughtBox | None" = None,
        with_empty: bool = False,
        then: Callable[[GameResult], GameResult] = lambda game: game,
    ) -> Generator[GameResult, None, None]:
        """Each game as soon as its files are read. `with_empty` keeps a folder of notes too."""
        jobs = jobs or automatic_jobs(self._paths)
        with run_batch(partial(read_game_file, box=box), self._files, jobs, _failure) as answers:
            for name, members in self._games:
                read = [next(answers) for _ in members]
                inputs = [found for own, _ in read for found in own]
                notices = [notice for _, own in read for notice in own]
                if not inputs and not with_empty and len(self._games) > 1:
                    for notice in notices:
                        tell(notice.message)
                    continue
                game = then(score_inputs(inputs, options, name, notices, finished=finished))
                yield game
                self._log.add_game(game)
                if self._annotations:
                    self._annotations.write_game(game)

    def write_report(self, result: "Sequence[GameResult] | TournamentResult") -> None:
        if self._report is None:
            return
        from scorer.present.report import write_report

        try:
            write_report(self._report, result)
        except OSError as error:
            self._failed = True
            tell(f"{self._report}: The report cannot be written: {error.strerror}.")

    def finish(self, failed: bool = False) -> None:
        self._log.finish()
        unwritten = self._annotations and self._annotations.failed
        if failed or self._failed or self._log.failed or unwritten:
            sys.exit(1)


def _failure(file: GameFile, reason: str) -> tuple[list[Found], list[Notice]]:
    return [failed_input(file.path, reason)], []
