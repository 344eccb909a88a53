"""A lamp's reflection over a whole kingdom."""

import pytest

import scorer

pytestmark = pytest.mark.slow


def test_a_whitened_kingdom_has_no_bound_and_is_named(shared_data):
    game = scorer.score_game([shared_data / "photos" / "clutter" / "glare-winner.jpg"])
    (blinded,) = (one.result for one in game.ranking if one.result.total_range is None)
    assert (len(game.ranking), game.winner_certain, blinded.causes) == (4, False, ("glare",))
    assert blinded.reasons[0].endswith("Move a little and take another.")
