import random

import pytest

from scorer.rules.cutting import cut_into_dominoes
from scorer.rules.kingdom import sides
from scorer.rules.options import Options
from tests.kingdoms import played, typed


@pytest.mark.parametrize(
    ("grid", "numbers"),
    [
        ("W0 M3 C F0 F0 F0 F0", [48, 3, 4]),
        ("C W2g F1 / M0 G0 .", [49, "D"]),
        ("C W0", []),
        ("C", []),
    ],
)
def test_dominoes_have_the_numbers_on_their_backs(grid, numbers):
    assert [domino.number for domino in cut_into_dominoes(typed(grid))] == numbers


@pytest.mark.parametrize("seed", range(10))
def test_a_played_kingdom_is_covered_once_by_different_dominoes(seed):
    chance, options = random.Random(seed), Options.of(giants=True)
    kingdom = played(chance.sample(options.box, 12), chance)
    laid = cut_into_dominoes(kingdom, options)
    assert sorted(place for domino in laid for place in domino.places) == [
        place for place, square in kingdom.squares() if not square.is_castle
    ]
    assert len({domino.number for domino in laid}) == len(laid)
    for domino in laid:
        assert domino.places[1] in sides(domino.places[0])
        assert set(map(kingdom.at, domino.places)) == set(options.numbered_dominoes[domino.number])
