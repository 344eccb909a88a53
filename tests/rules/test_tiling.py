import numpy as np
import pytest

from models.render.layout import deal, shuffled_deck
from scorer.notation.grids import parse_kingdom
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.expansions.giants import GIANTS
from scorer.rules.kingdom import sides
from scorer.rules.tiling import find_tiling, tilings


def squares(text):
    return dict(parse_kingdom(text).squares())


def test_the_box_has_48_dominoes_and_39_crowns():
    assert len(BASE_BOX) == 48
    assert sum(half.crowns for domino in BASE_BOX for half in domino) == 39


@pytest.mark.parametrize(
    ("name", "listed"), [("base", BASE_BOX), ("age-of-giants", tuple(GIANTS.dominoes.values()))]
)
def test_the_box_matches_the_published_list(shared_data, name, listed):
    lines = (shared_data / "dominoes" / f"{name}.csv").read_text().split()[1:]
    ours = [f"{a.terrain},{a.crowns},{b.terrain},{b.crowns}" for a, b in listed]
    assert ours == [line.split(",", 1)[1] for line in lines]


@pytest.mark.parametrize("seed", range(10))
def test_a_dealt_game_is_cut_into_its_dominoes(seed):
    rng = np.random.default_rng(seed)
    deck = shuffled_deck(rng)
    game = [deal(rng, deck, 5, 12).squares() for _ in range(4)]
    pairs = find_tiling(game, BASE_BOX).pairs
    covered = sorted((index, place) for index, *places in pairs for place in places)
    expected = [(i, p) for i, k in enumerate(game) for p, s in k.items() if not s.is_castle]
    assert covered == sorted(expected)
    assert all(other in sides(one) for _, one, other in pairs)


@pytest.mark.parametrize("text", ["C W0", "C M3 F0", "C S0 S0\n. S0 S0", "W0 C W0"])
def test_what_the_box_lacks_has_no_tiling(text):
    tiling = find_tiling([squares(text)], BASE_BOX)
    assert (tiling.pairs, tiling.gave_up) == (None, False)


def test_two_kingdoms_cannot_share_a_domino():
    kingdom = squares("C M3 W0")
    assert find_tiling([kingdom], BASE_BOX).pairs
    assert find_tiling([kingdom, kingdom], BASE_BOX).pairs is None


def test_every_tiling_is_listed():
    assert len(list(tilings([squares("F0 F0 F0\nF0 F0 F0")], BASE_BOX))) == 3


def test_the_search_says_when_it_gave_up():
    assert find_tiling([squares("F0 F0 F0\nF0 F0 F0")], BASE_BOX, max_steps=1).gave_up
