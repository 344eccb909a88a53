"""Reads a lattice: its members, and the places around them until only table is left."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from scorer.rules.kingdom import Position, sides
from scorer.rules.regions import connected_regions
from scorer.vision.backends import pictures
from scorer.vision.frames import corners_of, median, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.read.classify import Classified, castle_colour_chances, classify
from scorer.vision.read.lattice import Lattice, grow_lattices
from scorer.vision.read.likeness import with_likeness
from scorer.vision.read.looks import Look
from scorer.vision.read.patterns import without_pattern
from scorer.vision.read.quality import shared_squares
from scorer.vision.read.stranded import stranded_squares
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    FOREIGN_KIND,
    Evidence,
    Floats,
    Obstacle,
    Reading,
)

_ANY_FACE = (np.arange(FOREIGN_KIND + 1) < CASTLE_KIND) / CASTLE_KIND


def _chance_of_stray(
    look: Look, lattice: Lattice, places: list[Position], frames: Floats
) -> Floats:
    """For each place, the chance that what shows there is a tile which belongs elsewhere."""
    odds = np.array([lattice.looseness.get(place, -np.inf) for place in places])
    sure = np.flatnonzero(look.detections.heats > thresholds.SURE_HEAT)
    if len(sure):
        detected, inverses = look.detections.frames[sure], np.linalg.inv(frames[:, :, :2])
        apart = (detected[None, :, :, 2] - frames[:, None, :, 2]) @ inverses.transpose(0, 2, 1)
        distances = np.abs(apart).max(axis=2)
        nearest, distance = distances.argmin(axis=1), distances.min(axis=1)
        askew = np.abs(inverses @ detected[nearest, :, :2]).min(axis=2).mean(axis=1) > 0.2
        elsewhere = askew | (distance > 0.4) | np.isin(sure[nearest], list(lattice.outsiders))
        undetected = np.array([place not in lattice.members for place in places])
        odds[undetected & (distance < 0.72) & elsewhere] = thresholds.STRAY_EDGE_LOG_ODDS
    return np.asarray(1 / (1 + np.exp(-odds)))


def _joined(parts: list[Classified]) -> Classified:
    return Classified(*map(np.concatenate, zip(*parts, strict=True)))


def _past_a_full_span(lattice: Lattice, places: list[Position]) -> np.ndarray:
    """Which places lie beyond the ends of a kingdom that is already 5 or 7 long that way."""
    members, spots = np.array(list(lattice.members)), np.array(places)
    first, last = members.min(axis=0), members.max(axis=0)
    spans = last - first + 1
    is_full = spans == (5 if spans.max() <= 5 else 7)
    return np.asarray((((spots < first) | (spots > last)) & is_full).any(axis=1))


def _look_around(look: Look, lattice: Lattice, grow: bool) -> tuple[list[Position], Classified]:
    known: list[Position] = []
    parts: list[Classified] = []
    strays: list[Floats] = []
    filled = set(lattice.members)
    for _ in range(thresholds.MOST_GROWTH_ROUNDS):
        around = {side for place in filled for side in sides(place)} if grow else set()
        places = sorted((filled | around) - set(known))[: thresholds.MOST_PLACES - len(known)]
        if not places:
            break
        frames = lattice.frames(places)
        visible = (look.depth_inside(frames) > -thresholds.FURTHEST_OUTSIDE_SIDES) & (
            sizes_of(look.in_picture(frames)) > 2
        )
        visible |= np.array([place in lattice.members for place in places])
        if not visible.any():
            break
        places, frames = list(compress(places, visible)), frames[visible]
        expected = lattice.frames(places, by_neighbours=True)
        parts.append(
            classify(look, frames, expected, look.has_size & _past_a_full_span(lattice, places))
        )
        strays.append(_chance_of_stray(look, lattice, places, frames))
        filled = set(
            compress(
                places,
                (1 - parts[-1].chances[:, EMPTY_KIND]) * (1 - strays[-1])
                > thresholds.TILE_CHANCE_TO_GROW,
            )
        )
        known += places
    seen, stray = _joined(parts), np.concatenate(strays)
    chances = with_likeness(seen.chances, seen.crops, seen.obstacles.max(axis=1))
    is_whole = look.depth_inside(lattice.frames(known)) > thresholds.WHOLE_PLACE_SIDES
    chances = without_pattern(known, chances, seen.heats, is_whole)
    unknown = thresholds.UNKNOWN_COVER_CHANCE * seen.obstacles[:, : Obstacle.CASTLE].max(
        axis=1, keepdims=True
    )
    chances = ((1 - unknown) * chances + unknown * _ANY_FACE) * (1 - stray[:, None])
    chances[:, EMPTY_KIND] += stray
    seen = seen._replace(chances=chances)
    return _with_stranded(look, lattice, known, seen) if grow else (known, seen)


def _with_stranded(
    look: Look, lattice: Lattice, places: list[Position], seen: Classified
) -> tuple[list[Position], Classified]:
    """Add each clear square that lies alone, and mark the places before it as covered."""
    filled = set(compress(places, seen.chances[:, EMPTY_KIND] < 0.5))
    for place, between in stranded_squares(look, lattice, filled).items():
        frames = lattice.frames([place])
        lone = classify(look, frames, frames)
        if place in places or lone.chances[0, :CASTLE_KIND].max() < thresholds.LONE_SQUARE_CHANCE:
            continue
        gaps = [places.index(gap) for gap in between if gap in places]
        seen.chances[gaps] = (seen.chances[gaps] + _ANY_FACE) / 2
        seen.obstacles[gaps, Obstacle.THING] = 1
        places = [*places, place]
        seen = _joined([seen, lone])
    return places, seen


def _sharpness(crops: np.ndarray) -> float:
    """The ratio of fine to coarse detail in the most blurred direction, so shake counts too."""
    grey = pictures.grey(crops[:24]).astype(np.float32)
    middle, ratios = grey[:, 8:40, 8:40], []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        near, far = (
            grey[:, 8 + down * step : 40 + down * step, 8 + across * step : 40 + across * step]
            for step in (1, 4)
        )
        detail = np.mean((near - middle) ** 2) / (np.mean((far - middle) ** 2) + 1e-3)
        ratios.append(detail / np.hypot(down, across))
    return float(min(ratios))


def read_lattice(look: Look, lattice: Lattice) -> Reading | None:
    """Read only the lattice's own places. `None` where they hold nothing."""
    return _reading(look, lattice, *_look_around(look, lattice, grow=False))


def _wanted(
    look: Look, lattices: list[Lattice], known: Sequence[Reading], least_depth: float
) -> list[Lattice]:
    centres = look.in_picture(look.detections.frames)[:, :, 2] / look.size
    unread = np.ones(len(centres), bool)
    for reading in known:
        unread &= ~shared_squares(reading, centres).any(axis=0)

    def is_wanted(lattice: Lattice) -> bool:
        new = unread[list(lattice.members.values())]
        if not look.is_aimed_at(lattice):
            return False
        if not least_depth:
            return bool(new.mean() > thresholds.NEW_GROUP_SHARE)
        # What is known may be only a piece, so a good look at one more domino is worth reading.
        return bool(new.sum() > 1) and look.depth_seen(look.members_of(lattice)) >= least_depth

    return list(filter(is_wanted, lattices))


def _fingerprint(look: Look, lattice: Lattice) -> tuple[frozenset[float], int]:
    """The same for two lattices of the same squares, which need not be read twice."""
    return frozenset(look.members_of(lattice)[:, 0, 2].tolist()), len(lattice.looseness)


def read_lattices(
    look: Look, known: Sequence[Reading] = (), least_depth: float = 1
) -> list[Reading]:
    """Read every group of dominoes that is not `known` yet and has squares deep enough.

    With a `least_depth` of 0, it reads the groups that are mostly new, however small.

    A square that the detector imagined can join two groups, and a castle that it missed or
    imagined can part them wrongly. If the classifier finds any, the lattices are grown again.
    """
    detections, castles = look.detections, look.castles.copy()
    lattices = _wanted(look, look.lattices, known, least_depth)
    around = [_look_around(look, lattice, grow=True) for lattice in lattices]
    several = (castles > 0.5).sum() > 1
    real, tangled = np.ones(len(castles), bool), False
    for lattice, (places, seen) in zip(lattices, around, strict=True):
        chances = dict(zip(places, seen.chances, strict=True))
        filled = [place for place in places if chances[place][EMPTY_KIND] < 0.9]
        tangled |= sum(len(part) > 1 for part in connected_regions(filled, sides)) > 1
        tangled |= bool((seen.chances[:, CASTLE_KIND] > 0.5).sum() > 1)
        for place in chances.keys() & lattice.members.keys():
            real[lattice.members[place]] = place in filled or place in lattice.looseness
            tangled |= (
                several and castles[lattice.members[place]] > chances[place][CASTLE_KIND] + 0.5
            )
            castles[lattice.members[place]] = chances[place][CASTLE_KIND]
    found = [(look, one, *seen) for one, seen in zip(lattices, around, strict=True)]
    if tangled:
        before = {_fingerprint(look, one[1]): one for one in found}
        detections = replace(
            detections, frames=detections.frames[real], heats=detections.heats[real]
        )
        look = replace(look, detections=detections)
        regrown = grow_lattices(detections.frames, castles[real], look.in_picture, look.has_size)
        found = [
            before.get(_fingerprint(look, one)) or (look, one, *_look_around(look, one, grow=True))
            for one in _wanted(look, regrown, known, least_depth)
        ]
    readings = (_reading(*one) for one in found)
    return [reading for reading in readings if reading]


def _reading(
    look: Look, lattice: Lattice, places: list[Position], seen: Classified
) -> Reading | None:
    chances = seen.chances
    filled = chances[:, EMPTY_KIND] < 0.5
    if not filled.any():
        return None
    spots = np.array(places)
    plausible = spots[chances[:, EMPTY_KIND] < 0.999]
    first, last = plausible.min(axis=0) - 1, plausible.max(axis=0) + 1
    shape = (last - first + 1).tolist()
    grid = [(row + first[0], col + first[1]) for row, col in np.ndindex(*shape)]
    frames = lattice.frames(grid).reshape(*shape, 2, 3)
    probabilities = np.zeros((*shape, FOREIGN_KIND + 1))
    probabilities[..., EMPTY_KIND] = 1
    within = ((spots >= first) & (spots <= last)).all(axis=1)
    probabilities[tuple((spots[within] - first).T)] = chances[within]
    obstacles = np.zeros((*shape, len(Obstacle)))
    obstacles[tuple((spots[within] - first).T)] = seen.obstacles[within]

    own = frames[tuple((spots[filled] - first).T)]
    pictured = look.in_picture(own)
    inside = lattice.locate(look.detections.frames[:, :, 2])[:, None] - spots[filled, ::-1]
    distance = np.abs(inside).max(axis=2).min(axis=1)
    strangers = (
        (distance > 0.55) & (distance < 1.35) & (look.detections.heats > thresholds.SURE_HEAT)
    )
    strangers[[index for index in lattice.members.values() if index >= 0]] = False
    castle = int(chances[:, CASTLE_KIND].argmax())
    has_castle = chances[castle, CASTLE_KIND] > 0.2
    colours = castle_colour_chances(look, lattice.frames([places[castle]])[0]) if has_castle else ()
    return Reading(
        probabilities,
        corners_of(look.in_picture(frames)) / look.size,
        colour_chances=colours,
        obstacles=obstacles,
        evidence=Evidence(
            square_pixels=float(median(sizes_of(pictured))) * look.reduction,
            detector_pixels=look.depth_seen(own),
            squash=float(
                np.divide(*np.linalg.svd(pictured[:, :, :2].mean(0), compute_uv=False)[::-1])
            ),
            residual=float(np.sqrt((lattice.slips**2).sum(axis=1).mean())),
            frame_distance=float(look.depth_inside(own).min()),
            sharpness=_sharpness(seen.crops[filled]),
            weakest_heat=float(seen.heats[filled].min()),
            typical_heat=float(seen.heats[filled].mean()),
            strangers=float(strangers.sum()),
            brightness=float(seen.crops[filled, 8:40:4, 8:40:4].mean()),
        ),
    )
