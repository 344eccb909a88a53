"""Lifts an edition's crowns off its squares and prints them back in other numbers and places.

In a box each building always has the same crowns, so a network would learn the buildings instead.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import pick
from models.pictures.assets import SIDE, Edition
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import Square, Terrain
from scorer.vision.reading import Pixels

_LONE_CROWN_DOMINO = 40
"""Its mine has one crown on a dark ground, which is easy to cut out."""
_CROWN_ROWS = SIDE * 2 // 5


@dataclass(frozen=True)
class Crowns:
    picture: Pixels
    mask: Pixels
    plain: dict[Terrain | None, list[Pixels]]
    """The squares that never had crowns."""
    uncrowned: dict[Terrain | None, list[Pixels]]
    """The squares with buildings, their crowns painted out."""

    def square(self, rng: Generator, face: Square) -> Pixels:
        """Any square of the face's terrain, with the face's number of crowns."""
        with_building = rng.random() < (0.65 if face.crowns else 0.5)
        picture = pick(rng, (self.uncrowned if with_building else self.plain)[face.terrain]).copy()
        zoom = min(rng.uniform(0.85, 1.15), (SIDE - 8) / (max(face.crowns, 1) * self.mask.shape[1]))
        crown, mask = (cv2.resize(one, None, fx=zoom, fy=zoom) for one in (self.picture, self.mask))
        share, (height, width) = mask * np.float32(1 / 255), mask.shape
        pitch = min(width + int(rng.integers(6)), (SIDE - 2) // max(face.crowns, 1))
        room = max(0, SIDE - width - pitch * (face.crowns - 1))
        left, top = min(room, int(rng.integers(2, 14))), int(rng.integers(2, 14))
        if rng.random() < 0.25:
            left, top = (
                int(rng.integers(room + 1)),
                pick(rng, (top, int(rng.integers(SIDE - height)))),
            )
        left = pick(rng, (left, room - left))
        for x in range(left, left + pitch * face.crowns, pitch):
            under = picture[top : top + height, x : x + width]
            under[:] = cv2.blendLinear(crown, under, share, 1 - share)
        return picture


def _lone_crown(edition: Edition) -> tuple[Pixels, Pixels]:
    corner = edition.dominoes[_LONE_CROWN_DOMINO - 1][:_CROWN_ROWS, :_CROWN_ROWS]
    grey = cv2.cvtColor(corner, cv2.COLOR_RGB2GRAY)
    _, bright = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outline = max(outlines, key=cv2.contourArea)
    mask = cv2.drawContours(np.zeros_like(grey), [outline], 0, (255,), -1)
    left, top, width, height = cv2.boundingRect(outline)
    window = np.s_[top : top + height, left : left + width]
    return corner[window].copy(), np.array(mask[window], np.uint8)


def _painted_out(square: Pixels, count: int, crown: Pixels, mask: Pixels) -> Pixels:
    height, width = mask.shape
    unlike = cv2.matchTemplate(square[:_CROWN_ROWS], crown, cv2.TM_SQDIFF, mask=mask)
    found = np.zeros(square.shape[:2], np.uint8)
    for _ in range(count):
        left, top = cv2.minMaxLoc(unlike)[2]
        found[top : top + height, left : left + width] |= mask
        unlike[:, max(0, left - width * 3 // 4) : left + width * 3 // 4] = unlike.max()
    wider = cv2.dilate(found, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11)))
    return np.asarray(cv2.inpaint(square, wider, 3, cv2.INPAINT_TELEA))


@lru_cache(16)
def crowns_of(edition: Edition) -> Crowns:
    crown, mask = _lone_crown(edition)
    plain, uncrowned = defaultdict(list), defaultdict(list)
    for faces, domino in zip(BASE_BOX, edition.dominoes, strict=True):
        for face, half in zip(faces, np.hsplit(domino, 2), strict=True):
            if face.crowns:
                uncrowned[face.terrain].append(_painted_out(half.copy(), face.crowns, crown, mask))
            else:
                plain[face.terrain].append(half)
    return Crowns(crown, mask, plain, uncrowned)
