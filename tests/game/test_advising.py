from collections import Counter
from dataclasses import replace

import pytest

from scorer import score_game
from scorer.game.advising import with_advice
from scorer.game.found import Found
from scorer.game.scoring import score_inputs
from scorer.rules.dominoes import parse_dominoes
from scorer.rules.options import Options
from tests.vision.readings import reading


def answer(*grids, **keywords):
    return score_game([grid.replace("/", "\n") for grid in grids], **keywords).to_dict()


def test_nothing_is_told_unless_it_is_asked_for():
    game = answer("C M3 W0")
    assert "unseen" not in game and "advice" not in game["ranking"][0]


def test_the_unseen_dominoes_and_their_crowns():
    game = answer("C M3 W0", "C W0 F1/. F0 F0", offer=[19, "24"])
    unseen = Counter(game["unseen"])
    assert [unseen[one] for one in ("W0 M3", "F1 W0", "F0 F0", "W1 F0")] == [0, 3, 3, 1]
    assert (unseen.total(), game["unseen_unsure"]) == (45, [])
    assert game["crowns_left"] == {
        "wheat": 5, "forest": 5, "lake": 6, "grassland": 6, "swamp": 6, "mine": 7,
    }  # fmt: skip
    fits = [one["advice"]["fits"] for one in game["ranking"]]
    assert [[(fit["domino"], fit["gain"]) for fit in own] for own in fits] == [
        [("W1 F0", 3), ("F1 W0", 5)],
        [("W1 F0", 2), ("F1 W0", 1)],
    ]


def test_a_kingdom_that_can_be_cut_in_two_ways_says_which_dominoes_are_unsure():
    game = answer("C F1 W0/. L0 L0", advice=True)  # The cut across could not have been played.
    assert (len(game["unseen"]), game["unseen_unsure"]) == (46, [])
    game = answer("C F1 W0/L0 L0 L0/L0 . .", advice=True)
    assert len(game["unseen"]) == 45
    assert set(game["unseen_unsure"]) in ({"F1 W0", "L0 L0"}, {"F1 L0", "W0 L0"})


@pytest.mark.parametrize("grids", [["C M3 W0", "C W0 M3/. F0 F0"], ["C M3 W0", "41"], ["C W0"]])
def test_unknown_dominoes_have_a_reason(grids):
    game = answer(*grids, advice=True)
    assert (game["unseen"], game["crowns_left"]) == (None, None)
    assert "unknown" in game["unseen_reason"]


def test_the_latest_photos_spares_are_on_offer_and_have_been_seen():
    def photo(grid, spares):
        return Found("", readings=(reading(grid),), spares=parse_dominoes(spares))

    photos = [photo("C F1 W0", "L0L0"), *(photo("L0 L0 C F1 W0", s) for s in ("M3W0", "W0M3"))]
    game = with_advice(score_inputs(photos, Options())).to_dict()
    assert [fit["domino"] for fit in game["ranking"][0]["advice"]["fits"]] == ["W0 M3"]
    assert (len(game["unseen"]), "W0 M3" in game["unseen"]) == (45, False)


def test_a_doubt_that_changes_no_total_still_stops_a_gain_that_hangs_on_it():
    game = score_game(["C W0 W0"])
    (standing,) = game.ranking
    ((forest, _),) = parse_dominoes("F0F0")
    doubtful = replace(standing.result, doubts={(0, 2): (forest,)})
    game = replace(game, ranking=(replace(standing, result=doubtful),))
    sure, unsure = (with_advice(game, parse_dominoes(one)) for one in ("L1L0", "W1L0"))
    assert sure.ranking[0].result.advice.fits[0].gain == 2
    assert "in doubt" in unsure.ranking[0].result.advice
    assert set(sure.to_dict()["unseen_unsure"]) == {"W0 F0"}


@pytest.mark.parametrize("offer", [49, 0, "x", [1] * 49])
def test_a_number_that_no_domino_has_is_refused(offer):
    with pytest.raises(ValueError, match="omino"):
        answer("C W0 W0", offer=offer)
