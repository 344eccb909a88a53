"""What one photo says of the table, and how it lies against the photo before."""

from collections.abc import Mapping, Sequence

import numpy as np

from scorer.rules.kingdom import CASTLE, Kingdom, Position, Square
from scorer.rules.pose import Pose
from scorer.vision.reading import BASE_FACES, EMPTY_KIND, FOREIGN_KIND, KINDS, TOWN_KIND, Floats

View = Mapping[Position, Floats]
"""The chance of each of `KINDS` at each place. Places that are left out are probably empty."""

_MISREAD_CHANCE = 1e-4
"""Every kind keeps at least this chance, however sure the networks are."""
_EPSILON = 1e-9

# What a square becomes by the end of the next era.
_STAYS, _COVERED_BY_ITS_TERRAIN, _COVERED_BY_ANY, _VANISHES = 0.5, 0.25, 0.25, 2e-3


def view_of_photo(probabilities: Floats) -> View:
    """Make a view of a reading. A square that looks like another game's could be any kind."""
    chances = probabilities[..., :FOREIGN_KIND].astype(float)
    other_games = probabilities[..., [TOWN_KIND, FOREIGN_KIND]].sum(axis=2, keepdims=True)
    chances[..., TOWN_KIND] = 0
    chances += other_games / len(KINDS) + _MISREAD_CHANCE
    chances /= chances.sum(axis=2, keepdims=True)
    return {(row, col): chances[row, col] for row, col in np.ndindex(chances.shape[:2])}


def view_of_grid(table: Kingdom) -> View:
    """A flawless view from above, which shows no layers, with a border of empty places."""
    return {
        (row, col): certainly(table.at((row, col)))
        for row in range(-1, table.height + 1)
        for col in range(-1, table.width + 1)
    }


def certainly(square: Square | None) -> Floats:
    chances = np.full(len(KINDS), _EPSILON)
    face = square and square.face
    in_box = face in (*BASE_FACES, CASTLE, None)
    # A typed square that the box lacks could be any face.
    chances[KINDS.index(face) if in_box else slice(len(BASE_FACES))] = 1
    return chances


def _transition_odds() -> Floats:
    """Kind before x kind after: how much likelier that is than by chance."""
    terrains = [kind and kind.terrain for kind in KINDS]
    is_half = np.array([terrain is not None for terrain in terrains], float)
    frequency = np.array(
        [4.0 if kind and kind.terrain and not kind.crowns else 1.0 for kind in KINDS]
    )
    frequency /= frequency.sum()
    same_terrain = (
        np.array([[one == other for other in terrains] for one in terrains]) * is_half * frequency
    )
    odds = _STAYS * np.eye(len(KINDS)) + _COVERED_BY_ANY * is_half * frequency
    odds += (
        _COVERED_BY_ITS_TERRAIN
        * same_terrain
        / np.maximum(same_terrain.sum(axis=1, keepdims=True), _EPSILON)
    )
    odds = odds / frequency + _VANISHES
    odds[:, EMPTY_KIND] = _VANISHES
    odds[EMPTY_KIND] = 1
    return odds


_TRANSITION_ODDS = _transition_odds()


def align(before: View, after: View) -> Sequence[tuple[float, Pose]]:
    """The two likeliest ways to lay `after` onto `before`, each with its log weight.

    Nothing leaves the table and most squares keep their terrain, so no castle is needed.
    """
    old, new = np.array(list(before.values())), np.array(list(after.values()))
    unmatched = np.log(old @ _TRANSITION_ODDS[:, EMPTY_KIND])
    gains = (np.log(old @ _TRANSITION_ODDS @ new.T) - unmatched[:, None]).ravel()
    found = []
    for turns in range(4):
        turned = np.array([Pose(turns).apply(place) for place in after])
        shifts = (np.array(list(before))[:, None] - turned).reshape(-1, 2)
        least = shifts.min(axis=0)
        votes = np.zeros(shifts.max(axis=0) - least + 1)
        np.add.at(votes, tuple((shifts - least).T), gains)
        for flat in np.argsort(-votes, axis=None, kind="stable")[:2]:
            row, col = np.unravel_index(flat, votes.shape) + least
            found.append((votes.flat[flat] + unmatched.sum(), Pose(turns, (int(row), int(col)))))
    return sorted(found, key=lambda option: -option[0])[:2]
