"""What goes to stderr: errors as they happen, and the files to review at the end."""

import sys
import unicodedata
import warnings

from scorer.game.names import without_direction_marks
from scorer.game.results import GameResult, ScoreResult


def ignore_decoder_warnings() -> None:
    """Hide Pillow's warnings of broken metadata, which changes no score."""
    warnings.filterwarnings("ignore", module="PIL")


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a name cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cs") else char
        for char in without_direction_marks(text)
    )


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class BatchLog:
    """Tells of each error at once, and lists the files to review when the batch ends."""

    def __init__(self) -> None:
        self.count = 0
        self.failed: list[str] = []
        self.doubtful: list[str] = []

    def add(self, scored: ScoreResult) -> None:
        self.count += 1
        if scored.error:
            tell(f"{scored.source}: {scored.error.message} ({scored.error.code})")
            self.failed.append(f"{scored.source}: not scored ({scored.error.code})")
        elif scored.needs_review:
            causes = [cause.value for kingdom in scored.kingdoms for cause in kingdom.causes]
            causes += [p.code for one in scored.kingdoms for p in one.problems if p.needs_review]
            causes += ["a player may be missing" for one in scored.left_out if one.needs_review]
            causes += [notice.message for notice in scored.notices if notice.needs_review]
            named = ", ".join(dict.fromkeys(causes)).replace("_", " ")
            self.doubtful.append(f"{scored.source}: {named}")

    def add_game(self, game: GameResult) -> None:
        for scored in game.inputs:
            self.add(scored)
        self.doubtful += [notice.message for notice in game.notices if notice.needs_review]

    def finish(self) -> None:
        if self.count < 2:
            return
        tell(f"Scored {self.count - len(self.failed)} of {self.count} files.")
        if self.failed or self.doubtful:
            tell("To review:")
            for line in self.failed + self.doubtful:
                tell(f"  {line}")
