"""Changes to a rendered picture each time it is drawn, so that none is seen twice."""

import cv2
import numpy as np
from numpy.random import Generator

from models.render.camera import rotation
from models.chance import hsv, log_uniform, pick
from models.pictures.surfaces import scribble
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Pixels

_NOTE_HUES = (0.14, 0.14, 0.16, 0.25, 0.55, 0.92)


def varied(rng: Generator, pixels: Pixels, flips: np.ndarray) -> Pixels:
    """Mirrored, transposed and recoloured a little."""
    changed = cv2.transform(
        pixels, np.eye(3) * rng.uniform(0.85, 1.15) + rng.normal(0, 0.03, (3, 3))
    )
    if flips[0]:
        changed = cv2.flip(changed, 1)
    if flips[1]:
        changed = cv2.flip(changed, 0)
    return np.asarray(cv2.transpose(changed) if flips[2] else changed)


def in_other_light(rng: Generator, pixels: Pixels) -> Pixels:
    """Tinted, and at times under a hard shadow or a veil of glare, on tiles and table alike."""
    side = len(pixels)
    mix = np.diag(np.exp(rng.normal(-0.1, 0.25) + rng.normal(0, 0.1, 3)))
    lit = cv2.transform(pixels.astype(np.float32), mix + rng.normal(0, 0.03, (3, 3)))
    if (choice := rng.random()) < 0.35:
        # Coordinates from a point near the kingdom, along two axes turned at random.
        steps, (x, y) = (
            np.arange(side, dtype=np.float32),
            rng.normal(side / 2, side / 6, 2).tolist(),
        )
        along, across = (
            a * (steps - x) + b * (steps - y)[:, None]
            for a, b in rotation(rng.uniform(0, 7)).tolist()
        )
        if choice < 0.22:
            inside = np.minimum(across, rng.uniform(6, 60) - across)
            inside = np.minimum(inside, along) if rng.random() < 0.3 else inside
            shade = rng.uniform(0.3, 0.8) * np.exp(rng.normal(0.03, 0.06) * np.array([-1, 0, 1]))
            lit *= 1 + (inside / log_uniform(rng, 0.5, 8)).clip(0, 1)[..., None] * (shade - 1)
        else:
            spread = (along / rng.uniform(5, 22)) ** 2 + (across / rng.uniform(4, 14)) ** 2
            veil = rng.uniform(0.3, 0.85) * np.exp(-spread) * pixels.any(axis=2)
            lit += veil[..., None] * (np.array(hsv(rng.random(), rng.uniform(0, 0.25), 1)) - lit)
    return np.asarray(lit.clip(0, 255), np.uint8)


def with_reflection(rng: Generator, crop: Pixels) -> Pixels:
    """A tile is never quite flat, so each mirrors its own streak of the room's colours."""
    side = len(crop)
    hue = rng.normal(0.62, 0.06) if rng.random() < 0.5 else rng.random()
    tint = np.array(hsv(hue, rng.uniform(0, 0.7), rng.uniform(0.5, 1)))
    colours = (tint + rng.normal(0, rng.uniform(5, 40), (4, 2, 3))).clip(0, 255).astype(np.uint8)
    share = (rng.uniform(0.1, 0.75, (4, 1)) + rng.normal(0, 0.07, (4, 2))).clip(0, 0.8)
    weights = np.asarray(cv2.resize(share.astype(np.float32), (side, side)))
    # The neighbours in the margin lie at other angles.
    weights[: rng.integers(0, 10)] = weights[side - rng.integers(0, 10) :] = 0
    streak = cv2.resize(colours, (side, side))
    return np.rot90(cv2.blendLinear(streak, crop, weights, 1 - weights), int(rng.integers(4)))


def with_note(rng: Generator, crop: Pixels) -> Pixels:
    """A sticky note over the whole square. Its yellow, green or blue can pass for a terrain."""
    side = 2 * len(crop)
    light = np.clip(
        np.percentile(crop[::4, ::4].max(axis=2), 90) / 230 * rng.uniform(0.8, 1.25), 0.25, 1.05
    )
    paper = hsv(rng.normal(pick(rng, _NOTE_HUES), 0.015), rng.uniform(0.15, 0.7), light)
    note = np.full((side, side, 3), np.clip(paper, 0, 255), np.uint8)
    lines = pick(rng, (0, 1, 1, 2, 3))
    for y in rng.integers(side // 4, 3 * side // 4, lines).tolist():
        words = "".join(map(chr, rng.integers(48, 122, rng.integers(2, 8))))
        ink = hsv(rng.random(), rng.random(), rng.uniform(0.05, 0.4) * light)
        at, font = (int(rng.integers(10, side // 2)), y), int(rng.integers(5))
        cv2.putText(note, words, at, font, rng.uniform(0.3, 0.7), ink, pick(rng, (1, 2)))
    # A blank note is only told from a square by lying askew.
    turn = rng.normal(0, 0.12) if lines else pick(rng, (-1, 1)) * rng.uniform(0.12, 0.6)
    corners = UNIT_CORNERS * rng.uniform(0.5, 0.72, 2) @ rotation(turn) + rng.normal(0.5, 0.04, 2)
    mask = cv2.fillConvexPoly(
        np.zeros((side, side), np.float32), (corners * side).astype(np.int32), (1,)
    )
    small, share = (
        cv2.resize(one, crop.shape[:2], interpolation=cv2.INTER_AREA) for one in (note, mask)
    )
    softness = rng.uniform(0.2, 0.9)
    small, share = (cv2.GaussianBlur(one, (3, 3), softness) for one in (small, share))
    return np.rot90(cv2.blendLinear(small, crop, share, 1 - share), int(rng.integers(4)))


def with_coloured_glare(rng: Generator, crop: Pixels) -> Pixels:
    """A coloured lamp's image, which burns out some channels and not others."""
    centre, radius = rng.normal(len(crop) / 2, 3, (2, 1, 1)), rng.uniform(9, 19)
    apart = ((np.indices(crop.shape[:2]) - centre) ** 2).sum(axis=0) / radius**2
    share = (
        (rng.uniform(1, 2) * np.exp(-(apart ** rng.uniform(1, 2)))).clip(0, 1).astype(np.float32)
    )
    lamp = hsv(
        pick(rng, (rng.random(), rng.normal(0.15, 0.02))), rng.random(), rng.uniform(0.85, 1)
    )
    return np.asarray(cv2.blendLinear(np.full_like(crop, lamp), crop, share, 1 - share))


def printed_instead(rng: Generator, crop: Pixels) -> Pixels:
    """Bold print for the whole place, with one margin kept, and often the photo's edge."""
    side, light = 2 * len(crop), rng.uniform(0.45, 1)
    inks = [
        hsv(rng.random(), pick(rng, (0, 0.8, 0.9)), light * rng.uniform(0.5, 1)) for _ in range(6)
    ]
    page = np.full((side, side, 3), inks[0], np.uint8)
    for ink in inks[1 : int(rng.integers(2, 7))]:
        at, reach = rng.integers(0, side, 2).tolist(), rng.integers(6, side // 2, 2).tolist()
        line, angle = hsv(0, 0, light * pick(rng, (0.05, 1))), rng.uniform(0, 180)
        box = cv2.boxPoints((at, [2 * r for r in reach], angle)).astype(np.int32)
        if rng.random() < 0.5:
            cv2.polylines(cv2.fillConvexPoly(page, box, ink), [box], True, line, pick(rng, (1, 4)))
        else:
            cv2.ellipse(
                cv2.ellipse(page, at, reach, angle, 0, 360, ink, -1),
                at,
                reach,
                angle,
                0,
                360,
                line,
                2,
            )
    scribble(rng, page, pick(rng, (0, 2, 6)), 30)
    printed, margin = (
        cv2.resize(page, crop.shape[:2], interpolation=cv2.INTER_AREA),
        int(rng.integers(9)),
    )
    printed[:margin] = crop[:margin]
    printed[pick(rng, (len(crop), int(rng.integers(14, 40)))) :] = 0
    return np.rot90(printed, int(rng.integers(4)))
