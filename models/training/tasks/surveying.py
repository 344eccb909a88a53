"""The survey's task: the lattices that the trained detector really finds, with their truth."""

from collections.abc import Iterator

import numpy as np
from torch import Tensor
from torch.nn import functional

from models.chance import log_uniform, pick
from models.render.camera import rotation
from models.render.pieces import SPARE
from models.training.augmentation import recoloured, under_a_lamp
from models.training.bare_tables import bare_table
from models.training.burning import burnt_out
from models.training.examples import Example
from models.training.framing import reframed
from models.training.hiding import with_cover
from models.training.networks import Surveyor
from models.training.tasks.task import Sample, Task, hidden_shares, jittered
from scorer.rules.kingdom import sides
from scorer.vision.frames import (
    UNIT_CORNERS,
    corners_of,
    depth_inside,
    frames_of,
    project,
    sizes_of,
)
from scorer.vision.read.detect import Detections, detect
from scorer.vision.read.lattice import grow_lattices
from scorer.vision.read.overview import (
    PLACE_PIXELS,
    Fact,
    Overview,
    mirrored,
    overview_of,
    packed,
    transposed,
    with_likeness,
)
from scorer.vision.read.survey import GROUP_OUTPUTS, HIDDEN_OUTPUTS, OWNER_OUTPUTS, GroupKind, Owner
from scorer.vision.reading import EMPTY_KIND, Floats, Obstacle, Pixels

_OWNER, _THING, _GLARE, _GROUP, _WEIGHT, _POOLING = range(6)
"""Each place's targets. `_POOLING` is its say in what the group is."""
_NO_GROUP = SPARE - 1
_MOST_LATTICES = 4
_NOTHING_FOUND = 128 * np.isin(list(Fact), (Fact.SLIP_ACROSS, Fact.SLIP_DOWN))


class SurveyTask(Task):
    network = Surveyor
    batch_size, examples_a_step, pooled_steps = 24, 6, 400
    relaid_share = 0.45

    def _example(self) -> Example:
        if (choice := self.rng.random()) < 0.3:
            return bare_table(self.rng, self.assets)
        return burnt_out(self.rng, super()._example()) if choice < 0.38 else super()._example()

    def _with_mistakes(
        self, squares: Detections, example: Example, into_photo: Floats, size: tuple[int, int]
    ) -> Detections:
        """With some squares missed, or with others imagined on the bare table.

        The detector seldom errs on pictures like those that it learned from. On real ones it does.
        """
        rng = self.rng
        squares = squares.only(rng.random(len(squares.heats)) > pick(rng, (0, 0, 0, 0.04, 0.12)))
        if rng.random() > 0.3:
            return squares
        places = np.cumsum(np.array(sides((0, 0)))[rng.integers(4, size=pick(rng, (3, 10, 60)))], 0)
        corners = np.unique(places, axis=0)[:, None] + UNIT_CORNERS
        if len(example.gaps) and rng.random() < 0.5:
            gap = pick(rng, example.gaps)
            corners = (corners - corners[0].mean(axis=0)) @ gap[:, :2].T + gap[:, 2]
        else:
            axes = rotation(rng.uniform(0, 7)) * log_uniform(rng, 0.5, 2)
            corners = project(example.homography, corners @ axes + rng.normal(0, 4, 2))
        frames = jittered(rng, frames_of(project(into_photo, corners)))
        # They lose to any real square that they lie on.
        true = project(into_photo, example.frames[:, :, 2])
        apart = np.abs(
            (true - frames[:, None, :, 2]) @ np.linalg.inv(frames[:, :, :2]).swapaxes(1, 2)
        )
        frames = frames[(apart.max(axis=2) > 0.8).all(axis=1) & (depth_inside(frames, size) > 0)]
        heats = rng.uniform(0.3, rng.uniform(0.45, 0.98), len(frames))
        groups = rng.dirichlet(np.full(squares.groups.shape[1], 0.2), len(frames))
        return squares.joined(Detections(frames, heats, groups, np.full(len(frames), 30.0)))

    def samples(self, example: Example) -> Iterator[Sample]:
        if not example.is_playable:
            return
        photo, to_example = reframed(self.rng, example)
        into_photo, size = np.linalg.inv(to_example), photo.size
        own = sizes_of(frames_of(project(into_photo @ example.homography, UNIT_CORNERS)))
        squares = detect(photo, log_uniform(self.rng, 17, 42) / float(own))
        squares = self._with_mistakes(squares, example, into_photo, size)
        left = list(range(len(squares.heats)))
        for _ in range(_MOST_LATTICES):
            lattices = grow_lattices(squares.frames, left)
            if not lattices:
                return
            overview = overview_of(photo, lattices[0], squares)
            targets = _targets(example, overview, to_example, size)
            # Lone dominoes and whole kingdoms are plentiful, and most are plain.
            if len(lattices[0].members) > 2 or self.rng.random() < 0.4:
                yield _stored(overview), targets
            is_member = overview.is_member
            is_done = (targets[_OWNER] == Owner.THIS_GROUP) | is_member & (
                targets[_OWNER] == Owner.NOBODY
            )
            done = set(overview.found[is_done | overview.is_seed].tolist())
            left = [index for index in left if index not in done]

    def varied(self, sample: Sample) -> Sample:
        rng, (picture, facts), targets = self.rng, _restored(sample[0]), sample[1]
        facts, own = facts.copy(), targets[_OWNER] == Owner.THIS_GROUP
        if targets[_GROUP, 0, 0] == GroupKind.KINGDOM and own.sum() > 8 and rng.random() < 0.3:
            (picture, hidden), targets = with_cover(rng, picture, own), targets.copy()
            targets[_THING] = np.maximum(targets[_THING], _as_target(hidden))
            targets[_WEIGHT] *= 1 + 2 * (own & (hidden > 1 / 2))
            if rng.random() < 0.8:
                facts[(hidden > 1 / 2) & (facts[..., Fact.IS_SEED] == 0)] = _NOTHING_FOUND
        picture = recoloured(rng, picture)
        picture = under_a_lamp(rng, picture) if rng.random() < 0.4 else picture
        for axis in range(2):
            if rng.random() < 0.5:
                (picture, facts), targets = (
                    mirrored(picture, facts, axis),
                    np.flip(targets, axis + 1),
                )
        if rng.random() < 0.5:
            (picture, facts), targets = transposed(picture, facts), targets.swapaxes(1, 2)
        return packed(with_likeness(picture, facts), facts), targets

    def losses(self, outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
        weights = targets[:, _WEIGHT] / targets[:, _WEIGHT].sum()
        owner = functional.cross_entropy(
            outputs[:, OWNER_OUTPUTS], targets[:, _OWNER].long(), reduction="none"
        )
        hidden = functional.binary_cross_entropy_with_logits(
            outputs[:, HIDDEN_OUTPUTS], targets[:, [_THING, _GLARE]], reduction="none"
        )
        pooled = (outputs[:, GROUP_OUTPUTS] * targets[:, _POOLING, None]).sum(dim=(2, 3))
        return {
            "owner": 8 * (owner * weights).sum(),
            "hidden": 5 * (hidden.sum(dim=1) * weights).sum(),
            "group": functional.cross_entropy(pooled, targets[:, _GROUP, 0, 0].long()),
        }


def _stored(overview: Overview) -> Pixels:
    """Its picture and facts as one array, with a row for each row of places."""
    side = len(overview.facts)
    return np.hstack([overview.picture.reshape(side, -1), overview.facts.reshape(side, -1)])


def _restored(stored: Pixels) -> tuple[Pixels, Pixels]:
    side = len(stored)
    picture, facts = np.hsplit(stored, [-side * len(Fact)])
    return picture.reshape(side * PLACE_PIXELS, -1, 3), facts.reshape(side, side, -1)


def _as_target(hidden: Floats) -> Floats:
    return np.asarray((hidden - 0.35) / 0.3).clip(0, 1)


def _targets(
    example: Example, overview: Overview, to_example: Floats, size: tuple[int, int]
) -> Floats:
    side, lattice = len(overview.facts), overview.lattice
    frames = lattice.frames(np.argwhere(np.ones((side, side))) + overview.first)
    in_example = frames_of(project(to_example, corners_of(frames)))
    is_square = example.truth["kind"] != EMPTY_KIND
    centres = project(np.linalg.inv(to_example), example.frames[is_square, :, 2])
    groups = np.append(example.truth["group"][is_square], _NO_GROUP)
    apart = np.abs(lattice.locate(frames[:, :, 2])[:, None] - lattice.locate(centres)).max(axis=2)
    nearest = np.column_stack([apart, np.full(len(apart), 0.5)]).argmin(axis=1)
    laid = groups[nearest].reshape(side, side)

    is_member, seed = overview.is_member, overview.is_seed
    steps = np.abs(np.indices((side, side)) - np.argwhere(seed)[0][:, None, None]).sum(axis=0)
    steps = np.where(is_member & (laid != _NO_GROUP), steps, side)
    group = int(laid.ravel()[steps.argmin()]) if steps.min() <= 2 else _NO_GROUP
    is_own = (laid == group) & (laid != _NO_GROUP) & (is_member | (group != SPARE))
    kind = {SPARE: GroupKind.SPARE, _NO_GROUP: GroupKind.NO_TILES}.get(group)
    if kind is None:
        is_in_view = np.asarray(((centres > 0) & (centres < size)).all(axis=1))[
            groups[:-1] == group
        ]
        kind = GroupKind.KINGDOM if is_in_view.mean() >= 0.5 else GroupKind.PART

    targets = np.zeros((6, side, side), np.float32)
    targets[_OWNER] = np.select(
        [is_own, laid != _NO_GROUP], [Owner.THIS_GROUP, Owner.ANOTHER], Owner.NOBODY
    )
    hidden = hidden_shares(example, in_example)[:, [Obstacle.THING, Obstacle.GLARE]]
    targets[[_THING, _GLARE]] = _as_target(hidden).T.reshape(2, side, side)
    targets[_GROUP] = kind
    near = np.abs(np.argwhere(np.ones((side, side)))[:, None] - np.argwhere(is_own | is_member))
    nearness = np.interp(near.sum(axis=2).min(axis=1), (0, 1, 2, 3), (1, 1, 0.5, 0.1))
    targets[_WEIGHT] = (nearness * (depth_inside(frames, size) > -0.33)).reshape(side, side)
    # A gap between squares is where a cover is hardest to tell from the table.
    neighbours = (near.sum(axis=2)[:, is_own[is_own | is_member]] == 1).sum(axis=1)
    targets[_WEIGHT] *= 1 + 1.5 * ((neighbours > 1).reshape(side, side) & (laid == _NO_GROUP))
    targets[_POOLING] = (is_own | seed) / (is_own | seed).sum()
    return targets
