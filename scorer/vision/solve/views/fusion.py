"""One reading from several views of a kingdom.

A kind is as unlikely as the strongest objection that any view has to it. Objections do not add up,
since two photos can mislead in the same way: a photo sent twice changes nothing, and a view that
shows nothing of a place objects to nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scorer.rules.pose import Pose
from scorer.vision.reading import EMPTY_KIND, Cause, Evidence, Floats, Reading
from scorer.vision.solve.views.sight import CLEAR, SeenKingdom, Sight, chain, posed

LaidView = tuple[SeenKingdom, Pose]

_STRONGEST_OBJECTION = 7.0
"""In nats, against what another view saw, however sure the networks are."""
_UNBUILDABLE = 0.6
"""The weight of a view that no box could build by itself, and so has some square wrong."""
_SUSPICION = 4
"""So a view with one unclear square in six has half the say."""
_PRESUMED = 0.2
"""The weight of a place that a view never examined, and only presumes to be empty."""
_ANSWERS = 0.5
"""How readable a place must be for a view to answer for it."""
_KEPT_IN_DISPUTE = 0.6
"""Shared evenly among the kinds that views saw clearly at one place, so that a person is asked."""
_TIED = 0.25
"""Two kinds above this chance are a disagreement that an earlier merge left to the players."""
_BETWEEN_PHOTOS = Cause.VIEWS_DIFFER, Cause.SEEN_TWICE
"""These come from an earlier merge. Sending one of its photos again must not lift them."""


def fuse(views: Sequence[LaidView]) -> tuple[Reading, list[Pose]]:
    """The reading, in the first view's turn and photo, and each view's pose on its grid."""
    everywhere = np.vstack([posed(seen.places, pose) for seen, pose in views]).astype(int)
    (top, left), shape = everywhere.min(axis=0).tolist(), (np.ptp(everywhere, axis=0) + 1).tolist()
    views = [(seen, chain(pose, Pose(0, (-top, -left)))) for seen, pose in views]
    sights = [seen.laid(np.argwhere(np.ones(shape)), pose) for seen, pose in views]
    soundness = np.array([_soundness(seen) for seen, _ in views])
    clarity = np.array([one.clarity * np.where(one.examined, 1, _PRESUMED) for one in sights])
    weights = clarity * soundness[:, None]
    each = np.array([sight.chances for sight in sights])
    chances = _combined(each, weights)
    is_clear = (clarity > CLEAR) & np.array([[seen.clear_share > CLEAR] for seen, _ in views])
    clearly_seen = np.asarray(((each > 0.5) & is_clear[..., None]).any(axis=0))
    disputed = clearly_seen.sum(axis=1) > 1
    evenly = clearly_seen[disputed] / clearly_seen[disputed].sum(axis=1, keepdims=True)
    chances[disputed] += _KEPT_IN_DISPUTE * (evenly - chances[disputed])
    for (seen, _), sight in zip(views, sights, strict=True):
        if Cause.VIEWS_DIFFER in seen.reading.causes:
            tied = (sight.chances > _TIED).sum(axis=1) > 1
            chances[tied] = sight.chances[tied]
    filled = chances[:, EMPTY_KIND] < 0.5
    merits = weights[:, filled].sum(axis=1)
    readings = [seen.reading for seen, _ in views]
    obstacles = np.array([sight.obstacles for sight in sights])
    clearest = obstacles[weights.argmax(axis=0), np.arange(len(chances))]
    fused = Reading(
        chances.reshape(*shape, -1),
        sights[0].corners.reshape(*shape, 4, 2),
        causes=_causes(readings, sights, filled, differ=bool(disputed.any())),
        evidence=_evidence(views, int(merits.argmax())),
        colour_chances=_colour_chances(readings, merits),
        obstacles=clearest.reshape(*shape, -1),
        in_view=np.max([sight.in_view for sight in sights], axis=0).reshape(shape),
    )
    return fused, [pose for _, pose in views]


def _soundness(seen: SeenKingdom) -> float:
    """Errors come together: a view that is unsure of several squares is less right on the rest."""
    return seen.clear_share**_SUSPICION * (1 if seen.is_buildable else _UNBUILDABLE)


def _combined(chances: Floats, weights: Floats) -> Floats:
    """From views x places x kinds, and a weight for each view at each place."""
    costs = -np.log(chances + 1e-12)
    costs -= costs.min(axis=2, keepdims=True)
    say = ((weights + 1e-6) / (weights.max(axis=0) + 1e-6))[..., None]
    backed = (costs + 2 * _STRONGEST_OBJECTION * (1 - say)).min(axis=0)
    objections = np.minimum(say * costs, say * _STRONGEST_OBJECTION + backed).max(axis=0)
    odds = np.exp(-objections)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _colour_chances(readings: Sequence[Reading], merits: Floats) -> tuple[float, ...]:
    crowned = [index for index, reading in enumerate(readings) if reading.colour_chances]
    if not crowned:
        return ()
    chances = np.array([readings[index].colour_chances for index in crowned])
    weights = merits[crowned] * chances.max(axis=1)
    return tuple(_combined(chances[:, None], weights[:, None])[0].tolist())


def _causes(
    readings: Sequence[Reading], sights: Sequence[Sight], filled: np.ndarray, *, differ: bool
) -> tuple[Cause, ...]:
    """A cause falls away when the views that are free of it show every square between them."""
    shown = np.array([sight.readable[filled] > _ANSWERS for sight in sights])
    causes = []
    for cause in dict.fromkeys(cause for reading in readings for cause in reading.causes):
        is_free = np.array([cause not in reading.causes for reading in readings])
        if cause in _BETWEEN_PHOTOS or not is_free.any() or not shown[is_free].any(axis=0).all():
            causes.append(cause)
    if differ and Cause.VIEWS_DIFFER not in causes:
        causes.append(Cause.VIEWS_DIFFER)
    return tuple(causes)


def _evidence(views: Sequence[LaidView], best: int) -> Evidence:
    each = [seen.reading.evidence for seen, _ in views]
    aways = np.array([posed(seen.away, Pose(pose.turns)) for seen, pose in views])
    return replace(
        each[best],
        frame_distance=max(evidence.frame_distance for evidence in each),
        both_sides=any(one.both_sides for one in each) or bool((aways @ aways.T < 0).any()),
    )
