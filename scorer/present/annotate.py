"""Drawing results onto their photo: territories, their points, the doubts and what was left out."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from scorer.game.results import KingdomResult
from scorer.present.lettering import Line, captioned
from scorer.present.overlay import draw_overlay
from scorer.present.palette import DOUBT, INK, WHITE
from scorer.present.wording import correction_texts, doubt_texts, review_text, sum_text
from scorer.vision.decode.photo import Photo
from scorer.vision.reading import LeftOut

_LONG_SIDE = 1600
_WHOLE = (0.0, 0.0, 1.0, 1.0)
_MARGIN = 0.06
"""Around a kingdom in a close-up, as a share of its longer side."""


def annotated_jpeg(
    photo: Photo, kingdoms: Sequence[KingdomResult], left_out: Sequence[LeftOut] = ()
) -> bytes:
    file = io.BytesIO()
    annotate(photo, kingdoms, left_out).save(file, "JPEG", quality=88)
    return file.getvalue()


def annotate(
    photo: Photo, kingdoms: Sequence[KingdomResult], left_out: Sequence[LeftOut] = ()
) -> Image.Image:
    """The whole photo, with each kingdom's sum below it."""
    lines = []
    for number, result in enumerate(kingdoms, start=1):
        colour = f", {result.castle_colour}" if result.castle_colour else ""
        lines += caption_of(result, f"Kingdom {number}{colour}" if kingdoms[1:] else "")
    for message in dict.fromkeys(one.message for one in left_out):
        lines.append((f"Dashed: {message}", DOUBT))
    image = outlined(photo, kingdoms, left_out, _LONG_SIDE)
    return captioned(image, lines, _LONG_SIDE // 64)


def caption_of(result: KingdomResult, name: str = "") -> list[Line]:
    heading = f"{name}: {sum_text(result)}" if name else sum_text(result)
    review = [f"{review_text(result).capitalize()}."] if result.needs_review else []
    warnings = " ".join([*review, *result.warnings, *doubt_texts(result)])
    mended = " ".join(correction_texts(result))
    lines = [(heading, INK), (mended and f"Mended: {mended}", INK), (warnings, DOUBT)]
    return [line for line in lines if line[0]]


def outlined(
    photo: Photo,
    kingdoms: Sequence[KingdomResult],
    left_out: Sequence[LeftOut],
    long_side: int,
    part: tuple[float, float, float, float] = _WHOLE,
) -> Image.Image:
    """A `part` of the photo, from left, top, right and bottom as shares of its size."""
    start, extent = np.array(part[:2]), np.subtract(part[2:], part[:2])
    scale = long_side / (extent * photo.size).max()
    source = Image.fromarray(photo.pixels(round(max(photo.size) * scale)))
    width, height = np.maximum(np.rint(extent * photo.size * scale), 1).astype(int).tolist()
    left, top, right, bottom = (np.array(part) * (source.size * 2)).tolist()
    image = source.resize((width, height), Image.Resampling.BICUBIC, (left, top, right, bottom))
    for result in kingdoms:
        if result.corners is not None:
            draw_overlay(image, result, (result.corners - start) / extent * image.size)
    for one in left_out:
        _dashed(image, ((one.outline - start) / extent * image.size).tolist())
    return image


def close_up(photo: Photo, result: KingdomResult, long_side: int) -> Image.Image:
    """One kingdom, or the whole photo when it is not known where that lies."""
    if result.corners is None or np.isnan(result.corners).all():
        return outlined(photo, [], [], long_side)
    points = result.corners.reshape(-1, 2) * photo.size
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    # A doubt may be about what lies just outside.
    margin = (high - low).max() * _MARGIN * (3 if result.needs_review else 1)
    left, top = ((low - margin) / photo.size).clip(0, 0.99).tolist()
    right, bottom = ((high + margin) / photo.size).clip(0.01, 1).tolist()
    return outlined(photo, [result], [], long_side, (left, top, right, bottom))


def _dashed(image: Image.Image, points: list[list[float]]) -> None:
    draw, width = ImageDraw.Draw(image), max(max(image.size) // 250, 2)
    ring = np.clip(points, width, np.subtract(image.size, width))
    for start, end in zip(ring, np.roll(ring, 1, axis=0), strict=True):
        stops = np.linspace(start, end, int(np.linalg.norm(end - start) / (width * 4)) + 2)
        for index in range(len(stops) - 1):
            draw.line(stops[index : index + 2].ravel().tolist(), (DOUBT, WHITE)[index % 2], width)
