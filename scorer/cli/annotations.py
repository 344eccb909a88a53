"""The files of `--annotate`. None ever replaces a file that exists."""

import os
from collections import Counter
from pathlib import Path

from scorer.cli.inputs import OUTPUT_MARK
from scorer.cli.messages import printable, tell
from scorer.cli.options import make_folder
from scorer.files import is_typed
from scorer.results import KingdomResult, ScoreResult

# Leaves room for the number and the mark within the 255 bytes that a name may have.
_MAX_STEM_BYTES = 200


def draw(scored: ScoreResult) -> bytes | None:
    """The annotated photo as a JPEG. Typed files and failed inputs have none."""
    if scored.error or is_typed(scored.source):
        return None
    from scorer.drawing.annotate import annotated_jpeg
    from scorer.vision.decode.photo import open_photo

    return annotated_jpeg(open_photo(scored.source), scored.kingdoms)


class AnnotationFolder:
    def __init__(self, folder: Path) -> None:
        make_folder(folder, "--annotate")
        self.folder = folder
        self.failed = False
        self._uses: Counter[str] = Counter()

    def write(self, scored: ScoreResult, picture: bytes | None) -> None:
        if picture is None:
            return
        contents = {f"{OUTPUT_MARK}.jpg": picture}
        for number, result in enumerate(scored.kingdoms, start=1):
            part = f".{number}" if len(scored.kingdoms) > 1 else ""
            contents[f"{part}{OUTPUT_MARK}.txt"] = _typed_file(scored.source, result).encode()
        try:
            stem = self._free_stem(scored.source, list(contents))
            for ending, content in contents.items():
                with (self.folder / f"{stem}{ending}").open("xb") as file:
                    file.write(content)
        except OSError as error:
            self.failed = True
            tell(f"{scored.source}: Its annotation cannot be written: {error.strerror}.")

    def _free_stem(self, source: str, endings: list[str]) -> str:
        base = os.fsencode(Path(source).stem)[:_MAX_STEM_BYTES].decode(errors="ignore")
        while True:
            self._uses[base] += 1
            stem = base if self._uses[base] == 1 else f"{base}-{self._uses[base]}"
            if not any(os.path.lexists(self.folder / f"{stem}{ending}") for ending in endings):
                return stem


def _typed_file(source: str, result: KingdomResult) -> str:
    notes = [f"Read from {source}. Mend any wrong square, then score this file.", *result.warnings]
    notes += [
        f"Row {row + 1}, column {col + 1} may be: {' '.join(str(s or '.') for s in others)}"
        for (row, col), others in sorted(result.doubts.items())
    ]
    rows = [" ".join(f"{square or '.'!s:2}" for square in row) for row in result.kingdom.rows]
    lines = [f"# {printable(note)}" for note in notes] + [row.rstrip() for row in rows]
    return "\n".join(lines) + "\n"
