"""Finds the likeliest layers from one view of each era and the player's answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.pose import Pose
from scorer.solitaire.inference.belief_propagation import top_chances
from scorer.solitaire.inference.priors import LAYERS, RULED_OUT
from scorer.solitaire.inference.questions import SURE, InferredEra, choose_table, likeliest
from scorer.solitaire.inference.views import View, align, certainly
from scorer.solitaire.result import EraTable
from scorer.solitaire.rules import PILE
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, KINDS, Floats

Answers = Mapping[Position, Square | None]
"""The top squares, with their layers, that the player gave for some places of one era's view."""

MAX_PLACES = 160
"""A game has 97 squares at most. The rest is room for places that may or may not be empty."""

_MIN_SQUARE_CHANCE = 0.02
"""A place less likely than this to hold a square, in every view, is left out."""
_OUT_OF_VIEW = np.where(np.arange(len(KINDS)) == EMPTY_KIND, 1.0, 1e-3)
_CLEAR_ALIGNMENT = 2.0
"""The log odds by which a photo's best pose must beat the next."""
_CHANGES_PER_ERA = range(PILE // 2, 2 * PILE + 3)
"""How many places may change in an era. Many new halves look like the squares they cover."""
_MAX_OVERRULED = 2
"""If the rules overrule more clearly read squares than this, the photo gets a warning."""


def infer_layers(views: Sequence[View], answers: Sequence[Answers] = ()) -> list[InferredEra]:
    """Weigh all the eras together, since a later photo can settle an earlier one."""
    answers = [*answers, *[{}] * (len(views) - len(answers))]
    answered = [
        {**view, **{place: certainly(square) for place, square in given.items()}}
        for view, given in zip(views, answers, strict=True)
    ]
    poses, on_table, clear = _line_up(answered)
    places = sorted(
        {
            p
            for view in on_table
            for p, seen in view.items()
            if seen[EMPTY_KIND] < 1 - _MIN_SQUARE_CHANCE
        }
    )
    if len(places) > MAX_PLACES:
        message = Message("These photos show more squares than one box has.")
        raise ScorerError("no_kingdom", message)
    if not places:
        return [InferredEra(EraTable(Kingdom(()), follows=False), (0, 0)) for _ in views]

    seen = _stacked(on_table, places)
    evidence = _on_any_layer(seen)
    for era, (pose, given) in enumerate(zip(poses, answers, strict=True)):
        for place, square in given.items():
            if square:
                elsewhere = np.arange(LAYERS + 1) != square.layer
                evidence[places.index(pose.apply(place)), elsewhere, era] *= RULED_OUT
    tops = top_chances(places, evidence, _castle_place(seen))

    @cache
    def unanswered_tops() -> Floats:
        """The chances from the photos alone, without the answers."""
        moved = [
            {pose.apply(p): one for p, one in v.items()}
            for pose, v in zip(poses, views, strict=True)
        ]
        photos = _stacked(moved, places)
        photos[:, [not view for view in views]] = 1 / len(KINDS)
        return top_chances(places, _on_any_layer(photos), _castle_place(seen))

    eras = []
    for era, (pose, given) in enumerate(zip(poses, answers, strict=True)):
        options = {pose.undo(p): _options(tops[n, :, era]) for n, p in enumerate(places)}
        # The player has the last word, even against the rules.
        options |= {place: {square: 1.0} for place, square in given.items()}
        # An answer may be a slip, so it must not overrule a clearly read square elsewhere.
        contested = []
        for n, place in enumerate(map(pose.undo, places) if any(answers) else ()):
            if place not in given and _overrules(options[place], seen[n, era], era + 1):
                alone = _options(unanswered_tops()[n, :, era])
                if not _overrules(alone, seen[n, era], era + 1):
                    options[place] = alone
                    contested.append(place)
        follows = clear[era] and _shows_one_more_pile(seen, tops, era)
        eras.append(choose_table(options, era + 1, follows, contested))
    return eras


def _stacked(views: Sequence[View], places: Sequence[Position]) -> Floats:
    """Gather the views into one array of places x eras x `KINDS`."""
    return np.array([[view.get(place, _OUT_OF_VIEW) for view in views] for place in places])


def _on_any_layer(seen: Floats) -> Floats:
    return np.repeat(seen[:, None], LAYERS + 1, axis=1)


def _overrules(options: Mapping[Square | None, float], seen: Floats, era: int) -> bool:
    """Whether the likeliest of `options` is not what the photo clearly shows."""
    square = likeliest(options, era)
    return bool(seen.max() > SURE and (square and square.face) != KINDS[seen.argmax()])


def _line_up(views: Sequence[View]) -> tuple[list[Pose], list[View], list[bool]]:
    """Line the views up with the first. Return the poses, the moved views, and which are sure."""
    poses, on_table, clear = [Pose()], [views[0]], [True]
    for view in views[1:]:
        (weight, pose), (next_best, _) = align(on_table[-1], view)
        poses.append(pose)
        on_table.append({pose.apply(place): seen for place, seen in view.items()})
        clear.append(bool(weight - next_best >= _CLEAR_ALIGNMENT))
    return poses, on_table, clear


def _castle_place(seen: Floats) -> int | None:
    """The start tile's place. It is in the first view, and may stay in later ones."""
    chances = seen[:, :, CASTLE_KIND].cumprod(axis=1).sum(axis=1)
    return int(chances.argmax()) if chances.max() > _MIN_SQUARE_CHANCE else None


def _shows_one_more_pile(seen: Floats, tops: Floats, era: int) -> bool:
    kinds = tops.sum(axis=1).argmax(axis=2)
    before = kinds[:, era - 1] if era else EMPTY_KIND
    read = seen[:, era]
    overruled = (read.max(axis=1) > SURE) & (read.argmax(axis=1) != kinds[:, era])
    changes = int((kinds[:, era] != before).sum())
    return changes in _CHANGES_PER_ERA and int(overruled.sum()) <= _MAX_OVERRULED


def _options(chances: Floats) -> dict[Square | None, float]:
    """Turn one place's chances, as layers x kinds, into the squares that may be on top."""
    return {
        (square := KINDS[kind]) and replace(square, layer=int(layer)): float(chances[layer, kind])
        for layer, kind in np.argwhere(chances > 1e-3)
    }
