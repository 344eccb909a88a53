"""Which game a photo shows."""

import json

import pytest

from scorer import score_photo
from scorer.game.found import Found
from scorer.game.scoring import score_found, score_inputs
from scorer.rules.legality import same_kingdom
from scorer.rules.options import Options
from tests.kingdoms import typed
from tests.webapp.readings import seen

TOWNS = "T0 T0 ./C L1 T0/M3 T0 ."


def read(grid, **rules):
    found = Found("photo.jpg", readings=(seen(grid, colour="pink").reading,))
    return score_found(found, Options.of(**rules)).kingdoms[0]


@pytest.mark.parametrize("rules", [None, "queendomino", "royal-wedding"])
def test_a_photo_with_towns_needs_review_until_its_pieces_are_given(rules):
    result = read(TOWNS, rules=rules)
    assert result.kingdom == typed(TOWNS)
    assert result.needs_review
    assert [problem.code for problem in result.problems] == ["pieces_not_read"]
    assert "Queendomino" in result.warnings[-1]
    assert result.castle_colour == ("pink" if rules == "royal-wedding" else None)


def test_a_photo_without_towns_is_kingdomino_unless_another_player_has_some():
    assert not read("C W1 F0").needs_review
    photo = Found("photo.jpg", readings=(seen("C W1 F0").reading,))
    game = score_inputs([photo, Found("typed.txt", typed("C+coins3 T0 T0"))], Options.of())
    assert [one.result.needs_review for one in game.in_order] == [True, False]


def test_one_clear_town_is_enough():
    assert read("C T0 S0").options.ruleset.name == "queendomino"


def test_a_town_is_never_trusted_as_kingdomino():
    # The box has only one partner for this mine, so it would settle the town without a doubt.
    assert "foreign" in read("C M3 T0", rules="kingdomino").causes


@pytest.mark.slow
def test_real_queendomino_photos_are_read_exactly(shared_data):
    photos = shared_data / "photos"
    for line in map(json.loads, (photos / "queendomino.jsonl").read_text().splitlines()):
        result = score_photo(photos / line["photo"]).kingdoms[0]
        assert same_kingdom(result.kingdom, typed("/".join(line["kingdoms"][0]["grid"])))
        assert result.needs_review
