"""From lessons to a taught box."""

from collections.abc import Sequence
from random import Random

import numpy as np

from scorer.rules.kingdom import Square
from scorer.rules.rulebook import Ruleset
from scorer.teaching import features, thresholds
from scorer.teaching.box import TaughtBox, faces_of
from scorer.teaching.checking import Dispute, LessonCheck
from scorer.teaching.lessons import Lesson
from scorer.vision.reading import Floats

_PATCHES_SAMPLED, _WHITENING_NOISE = 4000, 0.1


def teach(
    lessons: Sequence[Lesson], ruleset: Ruleset, given: TaughtBox | None = None
) -> tuple[TaughtBox, list[Dispute]]:
    """The box, and the squares that may have been typed wrongly.

    Such a square is learned as either face, so that a later photo of it is asked about.
    `given` is a box to add to, whose own lessons are not at hand.
    """
    rng, faces, check = Random(0), faces_of(ruleset), LessonCheck(lessons, ruleset)
    typed = np.array([faces.index(one.face) for one in check.squares])
    kept = _evenly([(lessons[one.lesson].game, one.face) for one in check.squares])
    squares = np.concatenate([features.balanced(one.crops) for one in lessons])[kept]
    filters = given.filters if given else filters_from(squares, rng, thresholds.FILTERS)
    copies = (_varied(squares, number, rng) for number in range(thresholds.COPIES))
    ridge = _Ridge(np.stack([features.textures(one, filters) for one in copies], axis=1))

    targets, may_be = _targets(faces), np.eye(len(faces), dtype=bool)[typed[kept]]
    halves = np.array([check.squares[index].half for index in kept])
    held_out, disputes = ridge.held_out(targets[typed[kept]], halves), []
    if given:
        # Each face's scores are a regression of their own, so each is weighed by its squares.
        own, theirs = (np.bincount(one, minlength=len(faces)) for one in (typed[kept], given.typed))
        share = (own / (own + theirs).clip(1)).astype(np.float32)
        held_out = share * held_out + (1 - share) * given.scores(squares)
    for row, scores in enumerate(held_out):
        if dispute := check.dispute(kept[row], dict(zip(faces, scores.tolist(), strict=True))):
            may_be[row, [faces.index(face) for face in dispute.rivals]] = True
            disputes.append(dispute)
    weights = ridge.weights(may_be / may_be.sum(axis=1, keepdims=True) @ targets)
    rows = [features.patterns(squares)[:, 0], typed[kept], may_be, features.ground_colours(squares)]
    if given:
        weights = share * weights + (1 - share) * given.weights
        earlier = given.patterns, given.typed, given.may_be, given.colours
        rows = [np.concatenate(both) for both in zip(earlier, rows, strict=True)]
    return TaughtBox(ruleset, filters, weights, *rows), disputes


def _evenly(squares: Sequence[tuple[str, Square]]) -> list[int]:
    """The indexes of the squares to learn. A game's face that has too many takes some of each."""
    kept = []
    for group in set(squares):
        own = np.flatnonzero([one == group for one in squares])
        count = min(len(own), thresholds.MOST_SQUARES_A_FACE)
        kept += own[np.arange(count) * len(own) // count].tolist()
    return sorted(kept)


def _targets(faces: Sequence[Square]) -> Floats:
    """Faces score for a shared terrain and for as many crowns, so a rare one learns from others."""
    traits = [{face, face.terrain, face.terrain and face.crowns} for face in faces]
    return np.array([[len(a & b) + (a == b) * (3 - len(a)) for b in traits] for a in traits], float)


def filters_from(squares: Floats, rng: Random, count: int) -> Floats:
    """Whitened patches of the squares themselves. Those with much detail are likelier."""
    patches = features.patches(squares).reshape(-1, features.PATCH_LENGTH)
    patches = patches[rng.choices(range(len(patches)), k=_PATCHES_SAMPLED)]
    variances, axes = np.linalg.eigh(np.cov(patches.T))
    whitening = axes / np.sqrt(variances + _WHITENING_NOISE) @ axes.T
    whitened = patches @ whitening
    detail = (whitened**2).sum(axis=1) + 1e-9
    chosen = rng.choices(range(len(patches)), detail.tolist(), k=count)
    # As precise as the file, so that the weights fit the filters that it keeps.
    return (whitening @ features.unit(whitened[chosen]).T).astype(np.float16).astype(np.float32)


def _varied(squares: Floats, number: int, rng: Random) -> Floats:
    """A copy of each square: turned, shifted, perhaps blurred, and in other light."""

    def factors(spread: float, channels: int = 1) -> Floats:
        drawn = [rng.lognormvariate(0, spread) for _ in range(len(squares) * channels)]
        return np.array(drawn, np.float32).reshape(-1, 1, 1, channels)

    copy = np.rot90(squares[:, :, :: -1 if number & 4 else 1], number, (1, 2))
    copy = np.roll(copy, (rng.randint(-2, 2), rng.randint(-2, 2)), (1, 2))
    copy = features.blurred(copy, 3) if number % 3 == 0 else copy
    grey = copy.mean(axis=3, keepdims=True)
    copy = (grey + (copy - grey) * factors(0.2)).clip(0) ** factors(0.2)
    haze = (0.03 * factors(1)).clip(0, 0.3)
    return np.asarray(copy * factors(0.08, 3) * factors(0.15) * (1 - haze) + haze)


class _Ridge:
    """Ridge regression on squares x copies x textures. A square's copies share its target."""

    def __init__(self, textures: Floats) -> None:
        self._mean = textures.mean(axis=(0, 1), dtype=float)
        self._scale = textures.std(axis=(0, 1), dtype=float) + 1e-3
        self._inputs = (textures - self._mean) / self._scale
        flat = self._inputs.reshape(-1, len(self._mean))
        penalty = thresholds.RIDGE * len(flat) * np.eye(len(self._mean))
        self._solved = self._inputs @ np.linalg.inv(flat.T @ flat + penalty)

    def _slopes(self, targets: Floats) -> Floats:
        return np.asarray(self._solved.sum(axis=1).T @ (targets - targets.mean(axis=0)))

    def weights(self, targets: Floats) -> Floats:
        slopes = self._slopes(targets) / self._scale[:, None]
        return np.vstack([slopes, targets.mean(axis=0) - self._mean @ slopes]).astype(np.float32)

    def held_out(self, targets: Floats, groups: np.ndarray) -> Floats:
        """Each square's scores if its group had not been taught. This needs no further fit."""
        errors = (targets - targets.mean(axis=0))[:, None] - self._inputs @ self._slopes(targets)
        for group in set(groups.tolist()):
            own = groups == group
            solved, inputs = (np.vstack([*one[own]]) for one in (self._solved, self._inputs))
            freed = np.eye(len(inputs)) - solved @ inputs.T
            errors[own] = np.linalg.solve(freed, np.vstack(errors[own])).reshape(errors[own].shape)
        return np.asarray(targets - errors.mean(axis=1))
