"""Drawing results onto their photo: territories, their points, and the doubts."""

import io
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorer.drawing.palette import TERRAIN_RGB, ink_on
from scorer.rules.kingdom import sides
from scorer.rules.territories import Territory
from scorer.vision.decode.photo import Photo
from scorer.vision.reading import Floats

if TYPE_CHECKING:
    from scorer.results import KingdomResult

_LONG_SIDE = 1600
_DOUBT = (225, 30, 90)
_WHITE = (255, 255, 255)
# Outlines lie this far inside their squares, so that neighbours' outlines both show.
_INSET = 0.05


def annotated_jpeg(
    photo: Photo, kingdoms: "Sequence[KingdomResult]", left_out: Sequence[object] = ()
) -> bytes:
    file = io.BytesIO()
    annotate(photo, kingdoms).save(file, "JPEG", quality=88)
    return file.getvalue()


def annotate(photo: Photo, kingdoms: "Sequence[KingdomResult]") -> Image.Image:
    image = Image.fromarray(photo.pixels(_LONG_SIDE))
    if (enlargement := _LONG_SIDE // max(image.size)) > 1:  # Small photos leave no room for text.
        image = image.resize((image.width * enlargement, image.height * enlargement))
    for result in kingdoms:
        if result.corners is not None:
            _draw_kingdom(image, result, result.corners * image.size)
    return image


def _draw_kingdom(image: Image.Image, result: "KingdomResult", corners: Floats) -> None:
    draw = ImageDraw.Draw(image)
    side = float(np.median(np.linalg.norm(corners - np.roll(corners, 1, axis=2), axis=-1)))
    centres = corners.mean(axis=2)
    width = max(round(side * 0.03), 2)
    for territory in result.territories:
        edges = [edge.ravel().tolist() for edge in _outline(territory, corners)]
        colour = TERRAIN_RGB[territory.terrain]
        for ink, thickness in ((ink_on(colour), width + 4), (colour, width)):
            for edge in edges:
                draw.line(edge, ink, thickness)
    for territory in result.territories:
        if territory.crowns:
            spots = np.array([centres[place] for place in territory.positions])
            middle = spots[np.linalg.norm(spots - spots.mean(axis=0), axis=1).argmin()]
            text = f"{territory.size} x {territory.crowns} = {territory.points}"
            _label(image, middle, text, side * 0.17, TERRAIN_RGB[territory.terrain])
    for place in result.doubts:
        x, y = centres[place]
        radius = side * 0.38
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), None, _DOUBT, width)
        read = result.kingdom.at(place) or "empty"
        _label(image, np.array([x, y - side * 0.3]), f"{read}?", side * 0.17, _DOUBT)
    points = corners.reshape(-1, 2)
    above = np.array([points[:, 0].mean(), points[:, 1].min() - side * 0.28])
    heading = f"Total {result.total}{', needs review' if result.needs_review else ''}"
    _label(image, above, heading, side * 0.28, _DOUBT if result.needs_review else _WHITE)


def _outline(territory: Territory, corners: Floats) -> Iterator[Floats]:
    """The ends of each outer edge. Every square keeps its own corners, as it may have slipped."""
    inside = set(territory.positions)
    for place in territory.positions:
        quad = corners[place]
        neighbours = sides(place)
        for edge, neighbour in enumerate(neighbours):
            if neighbour in inside:
                continue
            start, end, behind_end, behind_start = np.roll(quad, -edge, axis=0)
            along = (end - start) * _INSET
            stops_early = neighbours[edge - 1] not in inside
            ends_early = neighbours[(edge + 1) % 4] not in inside
            yield np.array(
                [
                    start + (behind_start - start) * _INSET + (along if stops_early else -along),
                    end + (behind_end - end) * _INSET - (along if ends_early else -along),
                ]
            )


def _label(
    image: Image.Image, centre: Floats, text: str, height: float, colour: tuple[int, int, int]
) -> None:
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(max(round(height), 11))
    half = np.array([draw.textlength(text, font) / 2 + height * 0.3, max(height, 11) * 0.7])
    x, y = np.clip(centre, half, np.array(image.size) - half).tolist()
    box = (x - half[0], y - half[1], x + half[0], y + half[1])
    draw.rounded_rectangle(box, height * 0.3, colour, ink_on(colour))
    draw.text((x, y), text, ink_on(colour), font, anchor="mm")
