"""What goes to stderr: errors as they happen, and the files to review at the end."""

import sys
import unicodedata

from scorer.results import ScoreResult


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a name cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cs") else char for char in text
    )


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class BatchLog:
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
            named = ", ".join(dict.fromkeys(causes)).replace("_", " ")
            self.doubtful.append(f"{scored.source}: {named}")

    def finish(self) -> None:
        if self.count < 2:
            return
        tell(f"Scored {self.count - len(self.failed)} of {self.count} files.")
        if self.failed or self.doubtful:
            tell("To review:")
            for line in self.failed + self.doubtful:
                tell(f"  {line}")
