"""Which faces were taken for which, and each face's precision and recall."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from scorer.rules.kingdom import CASTLE, Square, Terrain

Comparison = tuple[Square | None, Square | None]
"""What a place holds, and what was read there."""


def confusion_of(comparisons: Iterable[Comparison]) -> dict[str, Any]:
    """The matrix has a row for each true face, and a column for each face as it was read."""
    counts = Counter((true and true.face, read and read.face) for true, read in comparisons)
    faces = sorted({face for pair in counts for face in pair}, key=_order)
    labels = [str(face or ".") for face in faces]
    matrix = [[counts[true, read] for read in faces] for true in faces]
    return {
        "confusion": {"labels": labels, "matrix": matrix},
        "by_face": {
            label: _figures(matrix[n][n], sum(matrix[n]), sum(row[n] for row in matrix))
            for n, label in enumerate(labels)
            if faces[n]  # A place that is rightly empty is never counted.
        },
    }


def _order(face: Square | None) -> tuple[int, int]:
    """By terrain and crowns, so that a miscounted crown lies beside the diagonal."""
    if face and face.terrain:
        return list(Terrain).index(face.terrain), face.crowns
    return len(Terrain), face != CASTLE


def _figures(right: int, true: int, read: int) -> dict[str, float | None]:
    return {
        "squares": true,
        "precision": right / read if read else None,
        "recall": right / true if true else None,
    }
