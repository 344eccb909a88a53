"""What is drawn over one kingdom's squares, in a photo or on a drawn board."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from scorer.game.results import KingdomResult
from scorer.present.lettering import label
from scorer.present.palette import DOUBT, INK, MENDED, TERRAIN_RGB, WHITE, Rgb, ink_on
from scorer.rules.kingdom import Position, sides
from scorer.rules.territories import Territory
from scorer.vision.reading import Floats

# Outlines lie this far inside their squares, so that neighbours' outlines make one line.
_INSET = 0.015
_LABEL_SIZE, _TOTAL_SIZE = 0.24, 0.42
"""As shares of the room in a square."""


def draw_overlay(
    image: Image.Image, result: KingdomResult, corners: Floats, *, drawn: bool = False
) -> None:
    """`corners` are in pixels, and NaN for a place out of sight.

    In a photo a crown may be anywhere on its square, so a label goes only where there is none.
    """
    shown = {(row, col) for row, col in np.argwhere(~np.isnan(corners).any(axis=(2, 3))).tolist()}
    if not shown:
        return
    draw = ImageDraw.Draw(image)
    side = np.nanmedian(np.linalg.norm(corners - np.roll(corners, 1, axis=2), axis=-1))
    width = max(round(side * 0.032), 1)
    for ink, casing in ((INK, 2), (WHITE, 0)):
        for territory in () if drawn else result.territories:
            thickness = width if territory.crowns else max(width // 3, 1)
            for edge in _outline(territory, corners, shown):
                draw.line(edge.ravel().tolist(), ink, thickness + casing)
    for places, colour in ((result.misread or {}, MENDED), (result.doubts, DOUBT)):
        for place in shown.intersection(places):
            ring = corners[place][[0, 1, 2, 3, 0, 1]].ravel().tolist()
            for ink, thickness in ((WHITE, 2 * width + 3), (colour, 2 * width + 1)):
                draw.line(ring, ink, thickness, "curve")
    # A doubtful square may have a crown that was not read.
    free = {
        place
        for place in shown - result.doubts.keys()
        if not ((square := result.kingdom.at(place)) and (square.crowns or square.marks))
    }
    _label_total(image, result, corners, free)
    _label_territories(image, result, corners, shown if drawn else free, free)


def _label_total(
    image: Image.Image, result: KingdomResult, corners: Floats, free: set[Position]
) -> None:
    if (castle := result.kingdom.castle) and castle in free:
        free.remove(castle)
        text, colour = (f"{result.total}?", DOUBT) if result.needs_review else (result.total, WHITE)
        _label_square(image, corners[castle], str(text), _TOTAL_SIZE, colour)


def _label_territories(
    image: Image.Image,
    result: KingdomResult,
    corners: Floats,
    usable: set[Position],
    free: set[Position],
) -> None:
    centres, homeless = corners.mean(axis=2), []
    for territory in sorted(result.territories, key=lambda one: -one.points):
        own = usable.intersection(territory.positions)
        if territory.crowns and own:
            middle = np.mean(territory.positions, axis=0)
            place = min(sorted(own), key=lambda place: float(np.linalg.norm(place - middle)))
            free.discard(place)
            _label_territory(image, corners[place], territory)
        elif territory.crowns:
            homeless.append(territory)
    # With a crown on every square, a territory's label points at it from next door.
    for territory in homeless:
        beside = ((p, s) for p in territory.positions for s in sides(p) if s in free)
        for place, side in beside:
            if np.isnan(centres[place]).any():
                continue
            free.remove(side)
            edge = np.roll(corners[side], -sides(side).index(place), axis=0)[:2]
            half = (edge[1] - edge[0]) * 0.09
            arrow = [centres[side] - half, edge.mean(axis=0), centres[side] + half]
            colour = TERRAIN_RGB[territory.terrain]
            ImageDraw.Draw(image).polygon(np.ravel(arrow).tolist(), colour, ink_on(colour))
            _label_territory(image, corners[side], territory)
            break


def _label_territory(image: Image.Image, quad: Floats, territory: Territory) -> None:
    text = f"{territory.size}×{territory.crowns}"
    _label_square(image, quad, text, _LABEL_SIZE, TERRAIN_RGB[territory.terrain])


def _label_square(image: Image.Image, quad: Floats, text: str, size: float, colour: Rgb) -> None:
    """Within the largest circle about the square's centre, however the square is slanted."""
    centre, edges = quad.mean(axis=0), np.roll(quad, -1, axis=0) - quad
    inward = centre - quad
    areas = np.abs(edges[:, 0] * inward[:, 1] - edges[:, 1] * inward[:, 0])
    room = 2 * float((areas / np.maximum(np.linalg.norm(edges, axis=1), 1e-9)).min())
    label(image, centre.tolist(), text, room * size, room * 0.78, colour)


def _outline(territory: Territory, corners: Floats, shown: set[Position]) -> Iterator[Floats]:
    """The ends of each outer edge. Every square keeps its own corners, as it may have slipped."""
    inside = set(territory.positions)
    for place in filter(shown.__contains__, territory.positions):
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
