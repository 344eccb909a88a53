"""Where things lie on the table, measured from a kingdom that two photos share."""

from collections.abc import Sequence

import numpy as np

from scorer.rules.pose import Pose
from scorer.vision.frames import UNIT_CORNERS, frames_of, project, sizes_of
from scorer.vision.reading import Floats
from scorer.vision.solve import thresholds
from scorer.vision.solve.views.matching import ViewMatch
from scorer.vision.solve.views.sight import SeenKingdom, chain, posed, reverse


def place_on_table(points: Floats, anchor: SeenKingdom, photo: Sequence[SeenKingdom]) -> Floats:
    """The fractional (row, column) of points of a photo, in the grid of one of its kingdoms."""
    flatten = _flattening(photo)
    flat = project(flatten, anchor.reading.corners[anchor.reading.filled]).reshape(-1, 2)
    places = (anchor.squares[:, None] + UNIT_CORNERS[:, ::-1]).reshape(-1, 2)
    affine = np.linalg.lstsq(np.column_stack([flat, np.ones(len(flat))]), places, rcond=None)[0]
    return np.asarray(project(flatten, points) @ affine[:2] + affine[2])


def _flattening(photo: Sequence[SeenKingdom]) -> Floats:
    """The homography that sends the table's horizon to infinity.

    The cube root of a square's area grows in step with its distance from the horizon. Kingdoms far
    apart fix that line much better than one kingdom's own perspective does.
    """
    frames = frames_of(np.vstack([seen.reading.corners[seen.reading.filled] for seen in photo]))
    centres, roots = frames[:, :, 2], sizes_of(frames) ** (2 / 3)
    middle = centres.mean(axis=0)
    slope = np.linalg.lstsq(centres - middle, roots / roots.mean() - 1, rcond=0.02)[0]
    return np.array([[1, 0, 0], [0, 1, 0], [*slope, 1 - slope @ middle]])


def _slack(place: Floats, anchor: SeenKingdom) -> float:
    return 1 + thresholds.SLACK_GROWTH * float(np.linalg.norm(place - anchor.squares.mean(axis=0)))


def lie_alike(match: ViewMatch, anchor: ViewMatch, photos: Sequence[Sequence[SeenKingdom]]) -> bool:
    """Whether one match's kingdom lies at the same place beside the other's in both photos."""
    middle = match.first.squares.mean(axis=0)

    def found(seen: SeenKingdom, pose: Pose, beside: SeenKingdom) -> Floats:
        point = project(seen.homography, np.asarray(posed(middle, reverse(pose)), float)[::-1])
        return place_on_table(point, beside, photos[seen.photo])

    here = found(match.first, Pose(), anchor.first)
    there = posed(found(match.second, match.pose, anchor.second), anchor.pose)
    return bool(np.linalg.norm(here - there) < _slack(here, anchor.first))


def lies_on_a_kingdom(
    outline: Floats,
    anchor: tuple[SeenKingdom, Pose],
    anchor_elsewhere: tuple[SeenKingdom, Pose],
    photos: Sequence[Sequence[SeenKingdom]],
) -> bool:
    """Whether an outline in one photo lies within a kingdom that the other photo read.

    The anchors are one kingdom's views in the two photos, each with its pose on a common grid.
    """
    (here, pose), (there, other_pose) = anchor, anchor_elsewhere
    # An outline's corners may stand well clear of what it holds, but not the middles of its sides.
    places = place_on_table((outline + np.roll(outline, 1, axis=0)) / 2, here, photos[here.photo])
    slack = _slack(places.mean(axis=0), here)
    places = np.asarray(posed(places, chain(pose, reverse(other_pose))), float)
    for seen in photos[there.photo]:
        corners = seen.reading.corners[seen.reading.filled].reshape(-1, 2)
        extent = place_on_table(corners, there, photos[there.photo])
        low, high, middle = extent.min(axis=0), extent.max(axis=0), places.mean(axis=0)
        is_centred = ((low < middle) & (middle < high)).all()
        if is_centred and ((low - slack < places) & (places < high + slack)).all():
            return True
    return False
