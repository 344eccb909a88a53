"""The confusion matrix of `evaluate`, as a picture."""

from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageDraw

from scorer.present.lettering import write
from scorer.present.palette import DOUBT, INK, PAPER, Rgb, ink_on

_CELL, _TEXT = 44, 15
_RIGHT: Rgb = (25, 105, 60)
_FAINTEST = 0.18
"""The tint of a cell with one square among thousands, which must still catch the eye."""


def percentage(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def matrix_picture(report: Mapping[str, Any]) -> Image.Image:
    """Each cell is tinted by its share of its row."""
    labels, matrix = report["confusion"]["labels"], report["confusion"]["matrix"]
    last = len(labels) + 2
    image = Image.new("RGB", ((last + 4) * _CELL, last * _CELL + _CELL // 2), PAPER)

    def put(row: float, col: float, text: str, ink: Rgb = INK) -> None:
        write(image, ((col + 0.5) * _CELL, (row + 0.5) * _CELL), text, _TEXT, ink)

    put(0.2, (last + 1) / 2, "Read as")
    for col, heading in ((0.6, "Truth"), (last + 0.7, "Precision"), (last + 2.5, "Recall")):
        put(1, col, heading)
    for row, (label, counts) in enumerate(zip(labels, matrix, strict=True), start=2):
        put(1, row, label)
        put(row, 0.6, label)
        for col, count in enumerate(counts, start=2):
            tint = _tint(_RIGHT if row == col else DOUBT, count, sum(counts))
            box = col * _CELL, row * _CELL, (col + 1) * _CELL, (row + 1) * _CELL
            ImageDraw.Draw(image).rectangle(box, tint, outline=(225, 222, 215))
            put(row, col, str(count or ""), ink_on(tint))
        if figures := report["by_face"].get(label):
            put(row, last + 0.7, percentage(figures["precision"]))
            put(row, last + 2.5, percentage(figures["recall"]))
    return image


def _tint(colour: Rgb, count: int, of: int) -> Rgb:
    share = _FAINTEST + (1 - _FAINTEST) * count / of if count else 0
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(PAPER, colour, strict=True))
    return red, green, blue
