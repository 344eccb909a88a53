"""Looks at a photo at as many scales as it takes to find every group of tiles."""

from collections.abc import Iterator

import numpy as np

from scorer.vision.decode.photo import Photo
from scorer.vision.read import thresholds
from scorer.vision.read.detect import Detections, detect
from scorer.vision.read.overview import BORDER_PLACES
from scorer.vision.read.plane import look_along, plane_under
from scorer.vision.read.survey import Group, GroupKind, find_groups


def _finest(photo: Photo) -> float:
    return thresholds.LONGEST_DECODE_PIXELS / max(photo.size)


def _zooms(photo: Photo) -> Iterator[float]:
    """First one that suits a photo of one kingdom, then a coarser one, and then ever finer ones."""
    zoom = float(np.sqrt(thresholds.FIRST_LOOK_AREA_PIXELS / np.prod(photo.size, dtype=float)))
    zoom = min(zoom, finest := _finest(photo))
    yield from (zoom, zoom / thresholds.SCALE_STEP_FACTOR)
    while (zoom := zoom * thresholds.SCALE_STEP_FACTOR) < min(
        finest, 1
    ) * thresholds.SCALE_STEP_FACTOR**0.5:
        yield min(zoom, finest)


def _closer(photo: Photo, group: Group, squares: Detections) -> Detections:
    """With a look at a group on its own plane, if its squares were too small to place well."""
    if group.depth_seen >= thresholds.SMALL_SQUARE_PIXELS:
        return squares
    reach = int(np.ptp(list(group.lattice.members), axis=0).max()) // 2 + BORDER_PLACES + 2
    found = look_along(photo, plane_under(group.lattice), reach)
    return squares.joined(found) if found else squares


def _on_the_table(photo: Photo, squares: Detections, zoom: float) -> list[Group]:
    """All the groups, once the largest of these squares has shown where others may be too small."""
    groups = find_groups(photo, squares)
    if not (anchor := next(groups, None)):
        return []
    closer, step = _closer(photo, anchor, squares), thresholds.SCALE_STEP_FACTOR
    is_rough = len(anchor.found) < thresholds.PLANE_SQUARES
    if is_rough and anchor.depth_seen < step * thresholds.SMALL_SQUARE_PIXELS:
        closer = closer.joined(detect(photo, min(zoom * step, _finest(photo))))
    best = anchor if closer is squares else next(find_groups(photo, closer), anchor)
    least_depth = thresholds.SMALL_SQUARE_PIXELS / zoom
    far = look_along(photo, plane_under(best.lattice), thresholds.TABLE_REACH_SIDES, least_depth)
    if not far and closer is squares:
        return [anchor, *groups]
    return list(find_groups(photo, closer.joined(far) if far else closer))


def search(photo: Photo) -> list[Group]:
    """The groups at the first scale that shows a kingdom, or else at the one that shows most."""
    attempts = []
    for zoom in _zooms(photo):
        attempts.append(groups := _on_the_table(photo, detect(photo, zoom), zoom))
        if any(group.kind is GroupKind.KINGDOM for group in groups):
            return groups
    return max(attempts, key=lambda groups: sum(len(group.found) for group in groups))
