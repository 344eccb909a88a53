"""Reads a group's places: the survey says whether each holds its square, the classifier which."""

from typing import NamedTuple

import numpy as np

from scorer.vision.backends import networks, pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import corners_of, depth_inside, median, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.read.classify import Classified, castle_colour_chances, classify
from scorer.vision.read.crops import CROP_SIDE, SQUARE_SIDE, square_crops
from scorer.vision.read.lattice import Lattice
from scorer.vision.read.partners import with_partners
from scorer.vision.read.survey import HIDDEN_OUTPUTS, Group, GroupKind, Owner
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    FACE_SHARES,
    FOREIGN_KIND,
    SURE_CHANCE,
    Evidence,
    Floats,
    Obstacle,
    Pixels,
    Reading,
    beside,
)

_ANY_FACE = np.append(FACE_SHARES, np.zeros(FOREIGN_KIND + 1 - len(FACE_SHARES)))
_MARGIN = (CROP_SIDE - SQUARE_SIDE) // 2


class Surveyed(NamedTuple):
    """What is known of some places before they are classified. Each field has one row a place."""

    places: np.ndarray
    owners: Floats
    hidden: Floats
    """The chance that a thing hides it, and that glare does."""


def _sharpness(crops: Pixels) -> float:
    """The ratio of fine to coarse detail in the most blurred direction, so shake counts too."""
    # With the crops along the last axis, each step below runs through whole rows of memory.
    grey, ratios = np.moveaxis(pictures.grey(crops), 0, 2).astype(np.float32, order="C"), []

    def shifted(down: int, across: int) -> Floats:
        return grey[_MARGIN + down :, _MARGIN + across :][:SQUARE_SIDE:2, :SQUARE_SIDE:2]

    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        near, far = (np.mean((shifted(down * n, across * n) - shifted(0, 0)) ** 2) for n in (1, 4))
        ratios.append(near / (far + 1e-9) / np.hypot(down, across))
    return float(min(ratios))


def _evidence(photo: Photo, frames: Floats, crops: Pixels) -> Evidence:
    width, depth = np.linalg.svd(frames[:, :, :2].mean(axis=0), compute_uv=False)
    return Evidence(
        square_pixels=float(median(sizes_of(frames))),
        squash=float(depth / width),
        frame_distance=float(depth_inside(frames, photo.size).min()),
        sharpness=_sharpness(crops),
        brightness=float(crops[:, _MARGIN:-_MARGIN:4, _MARGIN:-_MARGIN:4].mean()),
    )


def _log_odds(one: Floats, other: Floats) -> Floats:
    return np.asarray(np.log(one + 1e-6) - np.log(other + 1e-6))


def _owned(owners: Floats) -> Floats:
    own, another = owners[:, Owner.THIS_GROUP], owners[:, Owner.ANOTHER]
    return networks.sigmoid(thresholds.OWNER_WEIGHT * _log_odds(own, another))


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / (weights.sum(axis=1, keepdims=True) + 1e-12))


def _powers(tiles: Floats, is_plain: np.ndarray) -> Floats:
    """The classifier sees one square at a time, and cannot know that the whole view is clear."""
    is_sure = tiles.max(axis=1) > SURE_CHANCE * tiles.sum(axis=1)
    share = (is_sure & is_plain).sum() / max(is_plain.sum(), thresholds.DRAFT_ROW_SQUARES)
    power = np.interp(share, thresholds.CLEAR_VIEW_SHARES, (1, thresholds.CLEAR_VIEW_POWER))
    return np.where(is_sure, power, 1)[:, None]


def _tile_chances(owners: Floats, kinds: Floats) -> Floats:
    nobody, own, another = owners.T
    # A hole between tiles looks like a plain tile of another game, so the survey decides on those.
    bare = kinds[:, EMPTY_KIND] + nobody * kinds[:, FOREIGN_KIND]
    return networks.sigmoid(
        thresholds.SURVEY_WEIGHT * _log_odds(own + another, nobody)
        + thresholds.CLASSIFIER_WEIGHT * _log_odds((1 - bare).clip(0), bare)
    )


def _combined(surveyed: Surveyed, seen: Classified, is_tile: Floats, owned: Floats) -> Classified:
    """What both networks say of each place, given the chances of a tile and that it is its own."""
    tiles = seen.kinds.copy()
    tiles[:, EMPTY_KIND] = 0
    obstacles = seen.obstacles.copy()
    # The classifier notices small things on a square. Only the survey tells a sheet from the table.
    obstacles[:, : Obstacle.CASTLE] *= is_tile[:, None]
    obstacles[:, : Obstacle.CASTLE] = np.maximum(obstacles[:, : Obstacle.CASTLE], surveyed.hidden)
    hidden = obstacles.max(axis=1, keepdims=True)
    is_plain = (is_tile > SURE_CHANCE) & (hidden[:, 0] < 1 / 2)
    powers = _powers(tiles, is_plain)
    # The classifier may describe what lies on a place, such as a blue phone.
    unseen = thresholds.MISREAD_COVER_CHANCE * surveyed.hidden[:, :1] ** 2
    # Castles are much alike, and it knows its doubt beside them. Other things are often new to it.
    covered = obstacles[:, : Obstacle.CASTLE].max(axis=1, keepdims=True)
    misread = np.maximum(np.interp(covered, (0, 1), thresholds.MISREAD_CHANCES), unseen)
    tiles = _shares(np.where(is_plain[:, None], tiles**powers, tiles))
    chances = (1 - misread) * tiles + misread * _ANY_FACE
    chances *= (is_tile * owned)[:, None]
    chances[:, EMPTY_KIND] = 1 - chances.sum(axis=1)
    # Where it saw neither a face nor an obstacle, as on flat paper, it has not told which face.
    odd = seen.kinds[:, CASTLE_KIND:].sum(axis=1, keepdims=True) * (2 - 2 * hidden).clip(0, 1)
    faces = chances[:, :CASTLE_KIND]
    faces += odd * (faces.sum(axis=1, keepdims=True) * FACE_SHARES - faces)
    told = 1 - np.maximum(unseen, odd)
    sides = told * _shares(seen.sides**powers) + (1 - told) / seen.sides.shape[1]
    return Classified(chances.clip(0), obstacles, sides, told * _shares(seen.halves**powers))


def read_places(photo: Photo, lattice: Lattice, surveyed: Surveyed) -> Reading | None:
    """`None` where the places hold nothing. The rest of the grid is presumed to be empty."""
    first, last = surveyed.places.min(axis=0) - 1, surveyed.places.max(axis=0) + 1
    shape, at = (last - first + 1).tolist(), tuple((surveyed.places - first).T)
    grid = lattice.frames(np.argwhere(np.ones(shape)) + first).reshape(*shape, 2, 3)
    frames = grid[at]
    # Most places beside a kingdom are plainly bare, and need no closer look.
    is_wanted = (surveyed.owners[:, Owner.THIS_GROUP] > thresholds.WORTH_READING_CHANCE) | (
        surveyed.hidden.max(axis=1) > 1 / 2
    )
    if not is_wanted.any():
        return None
    crops = square_crops(photo, frames[is_wanted])
    wanted = Surveyed(*(field[is_wanted] for field in surveyed))
    seen = classify(crops)
    is_tile, owned = _tile_chances(wanted.owners, seen.kinds), _owned(wanted.owners)
    seen = with_partners(photo, frames[is_wanted], wanted.places, is_tile * owned > 1 / 2, seen)
    chances, obstacles, sides, halves = _combined(wanted, seen, is_tile, owned)
    if not (filled := chances[:, EMPTY_KIND] < 1 / 2).any():
        return None

    def on_the_grid(values: Floats) -> Floats:
        laid = np.zeros((*shape, values.shape[1]))
        laid[tuple(axis[is_wanted] for axis in at)] = values
        return laid

    probabilities = on_the_grid(chances)
    bare = surveyed.owners[~is_wanted, Owner.THIS_GROUP, None].clip(1e-6)
    probabilities[tuple(axis[~is_wanted] for axis in at)] = bare * _ANY_FACE
    probabilities[..., EMPTY_KIND] += 1 - probabilities.sum(axis=2)
    castle = int(chances[:, CASTLE_KIND].argmax())
    has_castle = chances[castle, CASTLE_KIND] > thresholds.POSSIBLE_CASTLE_CHANCE
    return Reading(
        probabilities.clip(0),
        corners_of(grid) / photo.size,
        evidence=_evidence(photo, frames[is_wanted][filled], crops[filled]),
        colour_chances=castle_colour_chances(photo, frames[is_wanted][castle])
        if has_castle
        else (),
        obstacles=on_the_grid(obstacles),
        sides=on_the_grid(sides).round(3),
        halves=on_the_grid(halves).round(2),
        owned=on_the_grid(owned[:, None])[..., 0],
    )


def read_group(photo: Photo, group: Group, kind: GroupKind) -> Reading | None:
    """Its own places, those beside them, and any hidden one where a further domino could end.

    Spare dominoes are read alone.
    """
    caution = np.multiply.outer(~group.is_own, (thresholds.COVER_NATS, 0))
    hidden = networks.sigmoid(group.outputs[..., HIDDEN_OUTPUTS] + caution)
    is_near = group.is_own
    if kind is not GroupKind.SPARE:
        is_near = beside(group.is_own)
        is_likely = group.owners[..., Owner.THIS_GROUP] > thresholds.WORTH_READING_CHANCE
        is_near |= beside(is_near) & (is_likely | (hidden.max(axis=2) > 1 / 2))
    places = np.argwhere(is_near)
    inside = depth_inside(group.lattice.frames(places), photo.size)
    at = tuple((places := places[inside > -thresholds.FURTHEST_OUTSIDE_SIDES]).T)
    return (
        read_places(photo, group.lattice, Surveyed(places, group.owners[at], hidden[at]))
        if len(places)
        else None
    )
