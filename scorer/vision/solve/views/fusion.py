"""One reading from several views of a kingdom.

If any photo clearly rules a face out, it is ruled out. Objections do not add up, since two photos
can mislead in the same way: a photo sent twice changes nothing, and a view that shows nothing of a
place objects to nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scorer.rules.pose import Pose
from scorer.vision.reading import EMPTY_KIND, SURE_CHANCE, Evidence, Floats, Reading
from scorer.vision.solve import thresholds
from scorer.vision.solve.views.sight import SeenKingdom, Sight, chain, posed

LaidView = tuple[SeenKingdom, Pose]


def fuse(views: Sequence[LaidView]) -> tuple[Reading, list[Pose]]:
    """The reading, in the first view's turn and photo, and each view's pose on its grid."""
    everywhere = np.vstack([posed(seen.places, pose) for seen, pose in views]).astype(int)
    (top, left), shape = everywhere.min(axis=0).tolist(), (np.ptp(everywhere, axis=0) + 1).tolist()
    views = [(seen, chain(pose, Pose(0, (-top, -left)))) for seen, pose in views]
    sights = [seen.laid(np.argwhere(np.ones(shape)), pose) for seen, pose in views]
    soundness = np.array([_soundness(seen) for seen, _ in views])
    clarity = np.array(
        [one.clarity * np.where(one.examined, 1, thresholds.HIDDEN_CLARITY) for one in sights]
    )
    weights = clarity * soundness[:, None]
    each = np.array([sight.chances for sight in sights])
    chances = _combined(each, weights)
    is_clear = (clarity > SURE_CHANCE) & np.array(
        [[seen.clear_share > SURE_CHANCE] for seen, _ in views]
    )
    clearly_seen = np.asarray(((each > 0.5) & is_clear[..., None]).any(axis=0))
    disputed = clearly_seen.sum(axis=1) > 1
    evenly = clearly_seen[disputed] / clearly_seen[disputed].sum(axis=1, keepdims=True)
    chances[disputed] += thresholds.DISPUTED_SHARE * (evenly - chances[disputed])
    for (seen, _), sight in zip(views, sights, strict=True):
        if seen.reading.evidence.views_differ:
            tied = (sight.chances > thresholds.TIED_CHANCE).sum(axis=1) > 1
            chances[tied] = sight.chances[tied]
    filled = chances[:, EMPTY_KIND] < 0.5
    merits = weights[:, filled].sum(axis=1)
    readings = [seen.reading for seen, _ in views]

    def clearest(field: list[Floats]) -> Floats:
        return np.array(field)[weights.argmax(axis=0), np.arange(len(chances))].reshape(*shape, -1)

    fused = Reading(
        chances.reshape(*shape, -1),
        sights[0].corners.reshape(*shape, 4, 2),
        causes=_causes(readings, sights, filled),
        evidence=_evidence(views, int(merits.argmax()), differ=bool(disputed.any())),
        colour_chances=_colour_chances(readings, merits),
        obstacles=clearest([sight.obstacles for sight in sights]),
        in_view=np.max([sight.in_view for sight in sights], axis=0).reshape(shape),
        sides=clearest([sight.sides for sight in sights]),
        halves=clearest([sight.halves for sight in sights]),
        kinds=readings[0].kinds,
    )
    return fused, [pose for _, pose in views]


def _soundness(seen: SeenKingdom) -> float:
    """Errors come together: a view that is unsure of several squares is less right on the rest."""
    return seen.clear_share**thresholds.UNCLEAR_VIEW_POWER * (1 if seen.is_buildable else 1 / 2)


def _combined(chances: Floats, weights: Floats) -> Floats:
    """From views x places x kinds, and a weight for each view at each place."""
    costs = -np.log(chances + 1e-12)
    costs -= costs.min(axis=2, keepdims=True)
    say = ((weights + 1e-6) / (weights.max(axis=0) + 1e-6))[..., None]
    backed = (costs + 2 * thresholds.HORIZON_NATS * (1 - say)).min(axis=0)
    objections = np.minimum(say * costs, say * thresholds.HORIZON_NATS + backed).max(axis=0)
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
    readings: Sequence[Reading], sights: Sequence[Sight], filled: np.ndarray
) -> tuple[str, ...]:
    """A cause falls away when the views that are free of it show every square between them."""
    shown = np.array([sight.readable[filled] > 1 / 2 for sight in sights])
    causes = []
    for cause in dict.fromkeys(cause for reading in readings for cause in reading.causes):
        is_free = np.array([cause not in reading.causes for reading in readings])
        if not is_free.any() or not shown[is_free].any(axis=0).all():
            causes.append(cause)
    return tuple(causes)


def _evidence(views: Sequence[LaidView], best: int, *, differ: bool) -> Evidence:
    """The best view's. What an earlier merge found stays, even if a photo is sent again."""
    each = [seen.reading.evidence for seen, _ in views]
    aways = np.array([posed(seen.away, Pose(pose.turns)) for seen, pose in views])
    return replace(
        each[best],
        frame_distance=max(evidence.frame_distance for evidence in each),
        both_sides=any(one.both_sides for one in each) or bool((aways @ aways.T < 0).any()),
        views_differ=differ or any(one.views_differ for one in each),
        seen_twice=any(one.seen_twice for one in each),
    )
