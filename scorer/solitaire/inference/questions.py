"""Chooses the likeliest table, and the questions whose answers could change its count."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from scorer.rules.kingdom import Kingdom, Position, Square, Terrain
from scorer.solitaire.result import EraTable
from scorer.solitaire.rules import counted_crowns, score_era

SURE = 0.9
"""The chance from which a square is no longer a guess."""

_ACCEPTED_RISK = 0.03
"""The chance of a wrong count that an era may keep with no question asked."""
_MAX_OPTIONS = 6


@dataclass(frozen=True)
class InferredEra:
    seen: EraTable
    """The table, turned as its photo shows it."""
    origin: Position
    """Where the table's top left place lies in the view."""


def _effect(square: Square | None, era: int) -> tuple[Terrain | None, int]:
    """The square's terrain and counted crowns, which are all that an era's count depends on."""
    return (square.terrain, counted_crowns(square, era)) if square else (None, 0)


def _can_be(square: Square | None, era: int) -> bool:
    return square is None or square.layer <= era


def likeliest(options: Mapping[Square | None, float], era: int) -> Square | None:
    """The likeliest square among those with the likeliest effect on the count."""
    effects: defaultdict[tuple[Terrain | None, int], float] = defaultdict(float)
    for square, chance in options.items():
        effects[_effect(square, era)] += chance
    return max(options, key=lambda square: (effects[_effect(square, era)], options[square]))


def choose_table(
    options: Mapping[Position, Mapping[Square | None, float]],
    era: int,
    follows: bool,
    contested: Collection[Position] = (),
) -> InferredEra:
    """Choose the table and its questions. `options` has the chances of each place's top square."""
    chosen = {place: likeliest(choices, era) for place, choices in options.items()}

    def points(squares: Mapping[Position, Square | None]) -> int:
        held = {place: square for place, square in squares.items() if square}
        return score_era(Kingdom.from_squares(held), era).points

    # No square can lie above its era's layer, so that is never offered.
    options = {
        place: {s: chance for s, chance in choices.items() if s == chosen[place] or _can_be(s, era)}
        for place, choices in options.items()
    }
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
    shown = [place for place, square in chosen.items() if square or place in (*asked, *contested)]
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

    unsure = [p for p in shown if p not in asked and options[p][chosen[p]] < SURE]
    questions = {on_grid(place): ranked(place) for place in asked}
    seen = EraTable(
        table,
        questions,
        tuple(sorted(map(on_grid, unsure))),
        follows,
        contested=tuple(sorted(map(on_grid, contested))),
    )
    return InferredEra(seen, (top, left))
