"""The likeliest layers for one view an era, and what to ask where they leave the score in doubt."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.errors import ScorerError
from scorer.rules.kingdom import Kingdom, Position, Square, Terrain
from scorer.rules.pose import Pose
from scorer.solitaire.inference.beliefs import weigh_stacks
from scorer.solitaire.inference.odds import LAYERS, RULED_OUT
from scorer.solitaire.inference.views import View, align, certainly
from scorer.solitaire.result import EraTable
from scorer.solitaire.rules import PILE, counted_crowns, score_era
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, KINDS, Floats

Answers = Mapping[Position, Square | None]
"""What the player says is on top at some places of one era's view, layer and all."""

MAX_PLACES = 160
"""A game has 97 squares at most, which leaves room for places that only may hold one."""

_MAYBE_HELD = 0.02
_OUT_OF_VIEW = np.where(np.arange(len(KINDS)) == EMPTY_KIND, 1.0, 1e-3)
_ACCEPTED_RISK = 0.03
"""The chance of a wrong count that an era may keep with no question asked."""
_SURE = 0.9
_CLEAR_ALIGNMENT = 2.0
_CHANGES = range(PILE // 2, 2 * PILE + 3)
"""How many places a pile changes: half of its halves may well look like what they cover."""
_MAX_OVERRULED = 2
_MAX_OPTIONS = 6


@dataclass(frozen=True)
class Inferred:
    seen: EraTable
    """Turned as its photo shows it."""
    origin: Position
    """Where the table's top left place lies in the view."""


def infer_layers(views: Sequence[View], answers: Sequence[Answers] = ()) -> list[Inferred]:
    """Weigh all the eras together, since a later photo can settle an earlier one."""
    answers = [*answers, *[{}] * (len(views) - len(answers))]
    answered = [
        {**view, **{place: certainly(square) for place, square in given.items()}}
        for view, given in zip(views, answers, strict=True)
    ]
    poses, on_table, clear = _line_up(answered)
    places = sorted(
        {p for view in on_table for p, seen in view.items() if seen[EMPTY_KIND] < 1 - _MAYBE_HELD}
    )
    if len(places) > MAX_PLACES:
        raise ScorerError("no_kingdom", "These photos show more squares than one box has.")
    if not places:
        return [Inferred(EraTable(Kingdom(()), follows=False), (0, 0)) for _ in views]

    seen = np.array([[view.get(place, _OUT_OF_VIEW) for view in on_table] for place in places])
    evidence = np.repeat(seen[:, None], LAYERS + 1, axis=1)
    for era, (pose, given) in enumerate(zip(poses, answers, strict=True)):
        for place, square in given.items():
            if square:
                elsewhere = np.arange(LAYERS + 1) != square.layer
                evidence[places.index(pose.apply(place)), elsewhere, era] *= RULED_OUT
    tops = weigh_stacks(places, evidence, _castle(seen))

    eras = []
    for era, (pose, given) in enumerate(zip(poses, answers, strict=True)):
        options = {pose.undo(p): _options(tops[n, :, era]) for n, p in enumerate(places)}
        # The player has the last word, even against the rules.
        options |= {place: {square: 1.0} for place, square in given.items()}
        follows = clear[era] and _follows(seen, tops, era)
        eras.append(_decide(options, era + 1, follows))
    return eras


def _line_up(views: Sequence[View]) -> tuple[list[Pose], list[View], list[bool]]:
    """Each view's pose on the first one's table, the view so moved, and whether that was clear."""
    poses, on_table, clear = [Pose()], [views[0]], [True]
    for view in views[1:]:
        (weight, pose), (next_best, _) = align(on_table[-1], view)
        poses.append(pose)
        on_table.append({pose.apply(place): seen for place, seen in view.items()})
        clear.append(bool(weight - next_best >= _CLEAR_ALIGNMENT))
    return poses, on_table, clear


def _castle(seen: Floats) -> int | None:
    """The start tile's place. It is in the first view, and may stay in later ones."""
    chances = seen[:, :, CASTLE_KIND].cumprod(axis=1).sum(axis=1)
    return int(chances.argmax()) if chances.max() > _MAYBE_HELD else None


def _follows(seen: Floats, tops: Floats, era: int) -> bool:
    kinds = tops.sum(axis=1).argmax(axis=2)
    before = kinds[:, era - 1] if era else EMPTY_KIND
    read = seen[:, era]
    overruled = (read.max(axis=1) > _SURE) & (read.argmax(axis=1) != kinds[:, era])
    changes = int((kinds[:, era] != before).sum())
    return changes in _CHANGES and int(overruled.sum()) <= _MAX_OVERRULED


def _options(chances: Floats) -> dict[Square | None, float]:
    """What may be on top of one place, from its layers x kinds."""
    return {
        (square := KINDS[kind]) and replace(square, layer=int(layer)): float(chances[layer, kind])
        for layer, kind in np.argwhere(chances > 1e-3)
    }


def _effect(square: Square | None, era: int) -> tuple[Terrain | None, int]:
    """All that an era's count takes from a square."""
    return (square.terrain, counted_crowns(square, era)) if square else (None, 0)


def _likeliest(options: Mapping[Square | None, float], era: int) -> Square | None:
    effects: defaultdict[tuple[Terrain | None, int], float] = defaultdict(float)
    for square, chance in options.items():
        effects[_effect(square, era)] += chance
    return max(options, key=lambda square: (effects[_effect(square, era)], options[square]))


def _decide(
    options: Mapping[Position, Mapping[Square | None, float]], era: int, follows: bool
) -> Inferred:
    chosen = {place: _likeliest(choices, era) for place, choices in options.items()}

    def points(squares: Mapping[Position, Square | None]) -> int:
        held = {place: square for place, square in squares.items() if square}
        return score_era(Kingdom.from_squares(held), era).points

    scored = points(chosen)
    risks = {
        place: sum(
            chance
            for square, chance in choices.items()
            if _effect(square, era) != _effect(chosen[place], era)
            and points({**chosen, place: square}) != scored
        )
        for place, choices in options.items()
    }
    asked, risk = [], sum(risks.values())
    for place in sorted(risks, key=lambda place: -risks[place]):
        if risk > _ACCEPTED_RISK:
            asked.append(place)
            risk -= risks[place]

    # A place in question belongs to the grid even where it is probably empty.
    shown = [place for place, square in chosen.items() if square or place in asked]
    rows, cols = zip(*shown, strict=True) if shown else ((0,), (0,))
    top, left = min(rows), min(cols)
    table = Kingdom(
        tuple(
            tuple(chosen.get((row, col)) for col in range(left, max(cols) + 1))
            for row in range(top, max(rows) + 1)
        )
    )

    def on_grid(place: Position) -> Position:
        return place[0] - top, place[1] - left

    def ranked(place: Position) -> tuple[Square | None, ...]:
        others = sorted(options[place], key=lambda square: -options[place][square])
        return tuple(dict.fromkeys([chosen[place], *others]))[:_MAX_OPTIONS]

    unsure = [p for p in shown if p not in asked and options[p][chosen[p]] < _SURE]
    questions = {on_grid(place): ranked(place) for place in asked}
    return Inferred(
        EraTable(table, questions, tuple(sorted(map(on_grid, unsure))), follows), (top, left)
    )
