"""The files of `--annotate`. None ever replaces a file that exists."""

import io
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from scorer.cli.messages import printable, tell
from scorer.cli.options import make_folder
from scorer.common.errors import ScorerError
from scorer.common.files import OUTPUT_MARK
from scorer.game.results import GameResult, KingdomResult, ScoreResult, Standing
from scorer.inputs.folders import is_folder
from scorer.inputs.found import unchecked_mark
from scorer.present.wording import doubt_texts, flags_of

if TYPE_CHECKING:
    from PIL.Image import Image

# Leaves room for the number and the mark within the 255 bytes that a name may have.
_MAX_STEM_BYTES = 200


def draw(scored: ScoreResult) -> bytes | None:
    """The annotated photo as a JPEG. Typed files and failed inputs have none."""
    if scored.photo is None:
        return None
    from scorer.present.annotate import annotated_jpeg
    from scorer.vision.decode.photo import open_photo

    return annotated_jpeg(open_photo(scored.photo), scored.kingdoms, scored.left_out)


def _draw_best(scored: ScoreResult) -> bytes | None:
    """The best layouts as a JPEG, if they were asked for and any is better than its kingdom."""
    if not any(result.best for result in scored.kingdoms):
        return None
    from scorer.present.pictures import best_picture

    return _jpeg_of(best_picture(scored.kingdoms))


def _draw_advice(standings: Sequence[Standing]) -> bytes | None:
    if not any(one.result.advice for one in standings):
        return None
    from scorer.present.advice_pictures import advice_picture

    return _jpeg_of(advice_picture(standings))


def _jpeg_of(picture: "Image | None") -> bytes | None:
    if picture is None:
        return None
    picture.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


class AnnotationFolder:
    def __init__(self, folder: Path, given: Sequence[str], files: Sequence[str]) -> None:
        """`files` are the inputs that the `given` paths led to."""
        make_folder(folder, "--annotate")
        self.failed = False
        self._folders = {file: folder / below for file, below in _mirror(given, files).items()}
        self._uses: Counter[Path] = Counter()

    def write(self, scored: ScoreResult, picture: bytes | None) -> None:
        self._write(scored, picture, dict(enumerate(scored.kingdoms, start=1)))

    def write_game(self, game: GameResult) -> None:
        """One reading for each player, unless a correction has taken its place already."""
        for scored in game.inputs:
            own = [one for one in game.ranking if one.source == scored.source]
            readings = {one.number: one.result for one in own if not one.mended}
            try:
                self._write(scored, draw(scored), readings, _draw_advice(own))
            except ScorerError as error:  # The photo has gone since it was read.
                self._fail(scored, error.message)

    def _write(
        self,
        scored: ScoreResult,
        picture: bytes | None,
        readings: Mapping[int, KingdomResult],
        advice: bytes | None = None,
    ) -> None:
        pictures = {f"{OUTPUT_MARK}.jpg": picture, f".best{OUTPUT_MARK}.jpg": _draw_best(scored)}
        pictures[f".advice{OUTPUT_MARK}.jpg"] = advice
        contents = {ending: content for ending, content in pictures.items() if content}
        if not contents:
            return
        folder = self._folders[scored.source]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Beside its photo, a reading would answer the photo's doubts with nobody looking.
            unchecked = scored.needs_review and folder.samefile(Path(scored.source).parent)
            for number, result in readings.items() if picture else ():
                part = f".{number}" if len(scored.kingdoms) > 1 else ""
                contents[f"{part}{OUTPUT_MARK}.txt"] = _typed_file(scored, result, unchecked)
            stem = self._free_stem(folder, scored.source, list(contents))
            for ending, content in contents.items():
                with (folder / f"{stem}{ending}").open("xb") as file:
                    file.write(content)
        except OSError as error:
            self._fail(scored, f"{error.strerror}.")

    def _fail(self, scored: ScoreResult, reason: str) -> None:
        self.failed = True
        tell(f"{scored.source}: Its annotation cannot be written: {reason}")

    def _free_stem(self, folder: Path, source: str, endings: list[str]) -> str:
        base = os.fsencode(Path(source).stem)[:_MAX_STEM_BYTES].decode(errors="ignore")
        while True:
            self._uses[folder / base] += 1
            uses = self._uses[folder / base]
            stem = base if uses == 1 else f"{base}-{uses}"
            if not any(os.path.lexists(folder / f"{stem}{ending}") for ending in endings):
                return stem


def _mirror(given: Sequence[str], files: Sequence[str]) -> dict[str, Path]:
    """Each file's folder below what was given, or below what all share if names would clash."""
    homes = {file: _absolute(file).parent for file in files}
    roots = {_absolute(path) for path in given if is_folder(path)}
    below = {}
    for file, home in homes.items():
        root = next((one for one in (home, *home.parents) if one in roots), None)
        below[file] = home.relative_to(root.parent if given[1:] else root) if root else Path()
    taken: dict[Path, Path] = {}
    for file, home in homes.items():
        if taken.setdefault(below[file] / Path(file).stem.casefold(), home) != home:
            break
    else:
        return below
    try:
        shared = os.path.commonpath(list(homes.values()))
    except ValueError:  # They are on different drives, so the names are numbered instead.
        return below
    return {file: home.relative_to(shared) for file, home in homes.items()}


def _absolute(path: str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (without "..", but with links as they are)


def _typed_file(scored: ScoreResult, result: KingdomResult, unchecked: bool) -> bytes:
    mark = unchecked_mark(result.kingdom, in_games=unchecked)
    notes = [
        f"Read from {scored.source}.",
        "Mend any wrong square. Beside its photo, this file counts instead of it in a game.",
        f"{mark}: mend a square, or delete this line if all is right.",
        f"Total: {result.total}, with {flags_of(result)}",
        *([f"Castle: {result.castle_colour}"] if result.castle_colour else []),
        *scored.warnings,
        *result.warnings,
        *doubt_texts(result),
    ]
    rows = [" ".join(f"{square or '.'!s:2}" for square in row) for row in result.kingdom.rows]
    lines = [f"# {printable(note)}" for note in notes] + [row.rstrip() for row in rows]
    return ("\n".join(lines) + "\n").encode()
