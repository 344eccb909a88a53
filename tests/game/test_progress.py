"""A game that is still being played, and photos of a kingdom as it grows."""

from dataclasses import replace
from random import Random

import pytest

from scorer import score_game
from scorer.game.found import Correction, Found
from scorer.game.progress import with_progress
from scorer.game.ranking import Entrant, rank_game
from scorer.game.scoring import score_inputs
from scorer.game.stages import Stage, grown_into
from scorer.inputs.found import find_kingdoms
from scorer.measure.truth import load_truth
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.rules.options import Options
from tests.drafting import game_states
from tests.kingdoms import typed
from tests.vision.readings import reading

FULL = "G0 L0 F0 F0 F0/G0 F0 F0 F1 G0/G0 S1 C F0 G0/G0 S2 L0 G2 G1/F0 L1 L0 G1 W0"
EARLY, LATER = "C F1 W0", ". . F0 ./L0 F1 F0 ./. C F1 W0"


def photo(name, *grids, colours=(), **fields):
    readings = [reading(*grid.split("/")) for grid in grids]
    for index, colour in enumerate(colours):
        chances = tuple(0.997 if one == colour else 0.001 for one in CASTLE_COLOURS)
        readings[index] = replace(readings[index], colour_chances=chances)
    return Found(name, readings=tuple(readings), **fields)


def table(name, kingdoms, turned=False):
    grids = ["/".join((one.turned() if turned else one).lines()) for one in kingdoms]
    return photo(name, *grids, colours=CASTLE_COLOURS[: len(grids)])


@pytest.fixture(scope="module")
def states():
    return list(game_states(Random(0), BASE_BOX, 4))


@pytest.mark.parametrize(
    ("dominoes", "finished", "rounds"),
    [(12, False, 9), (22, False, 7), (24, False, 6), (48, True, 0)],
)
def test_a_table_shows_how_many_rounds_are_left(states, dominoes, finished, rounds):
    game = score_inputs([table("a.jpg", states[dominoes - 1])], Options())
    assert (game.finished, game.rounds_left, game.winner_certain) == (finished, rounds, finished)
    assert game.lead_certain and not game.needs_review


def test_two_players_lay_two_dominoes_a_round():
    photos = [photo("a.jpg", LATER, "C L0 L0/W0 W0 ./S0 S0 .")]
    assert [score_inputs(photos, Options.of(size=n)).rounds_left for n in (5, 7)] == [5, 11]


def test_typed_kingdoms_and_a_game_said_to_be_over_have_a_winner():
    assert score_game([EARLY, "C M3 W0"]).winner_certain
    assert score_inputs([photo("a.jpg", EARLY)], Options(), finished=True).winner_certain


def test_a_player_left_far_behind_keeps_the_game_open():
    game = score_inputs(
        [photo("a.jpg", FULL), photo("b.jpg", "C M3 W0/L0 L0 W0/S0 S0 W0")], Options()
    )
    assert (game.finished, game.winner_certain) == (None, False)


def test_a_discard_beside_a_full_kingdom_does_not_make_half_a_duel():
    grid = "/".join(f"{row} {more}" for row, more in zip(FULL.split("/"), "...WW", strict=True))
    kingdom = typed(grid.replace("W/", "W0/") + "0")
    for options, finished in ((Options(), None), (Options.of(size=7), False)):
        assert with_progress(rank_game([Entrant(kingdom)], options), options).finished is finished


def test_a_row_of_spare_dominoes_may_be_the_last_round():
    short = photo("a.jpg", FULL.replace("G1 W0", ". ."))
    drafted = replace(short, spares=BASE_BOX[:4])
    assert [score_inputs([one], Options()).finished for one in (short, drafted)] == [True, None]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_later_photos_move_the_game_on_in_any_order(states, order):
    stages = [table(f"{n}.jpg", states[n - 1], turned=n == 28) for n in (8, 28, 48)]
    last = score_inputs(stages[-1:], Options())
    game = score_inputs([stages[index] for index in order], Options())
    assert [(one.player, one.total) for one in game.ranking] == [
        (one.player, one.total) for one in last.ranking
    ]
    assert {tuple(stage.source for stage in one.earlier) for one in game.ranking} == {
        ("8.jpg", "28.jpg")
    }
    assert (game.winner_certain, game.warnings) == (True, [])


def test_only_one_players_kingdom_can_have_grown():
    def players(one, other):
        return len(
            score_inputs([photo("a", EARLY, **one), photo("b", LATER, **other)], Options()).ranking
        )

    assert players({}, {"colours": ["blue"]}) == players({"player": "Ana"}, {"player": "Ana"}) == 1
    assert players({"colours": ["pink"]}, {"colours": ["blue"]}) == 2
    assert players({"player": "Ana"}, {"player": "Bo"}) == 2
    assert len(score_inputs([photo("a", EARLY, LATER)], Options()).ranking) == 2


def test_a_view_that_hides_the_difference_is_no_earlier_stage():
    later = Stage(typed("W0 F1 C L0 L0"))
    assert grown_into(Stage(typed("W0 F1 C")), later)
    assert not grown_into(Stage(typed("W0 F1 C"), {(0, 3)}), later)
    assert not grown_into(Stage(typed("W0 F0 C")), later)


def test_a_correction_of_an_earlier_stage_does_not_replace_the_later_one():
    mended = photo("a.jpg", EARLY, corrections=(Correction("a.txt", typed(EARLY)),))
    game = score_inputs([mended, photo("b.jpg", LATER)], Options())
    assert [one.total for one in game.ranking] == [8]
    assert game.warnings == ["a.txt is of an earlier stage of its kingdom, and was not counted."]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["counter", "mat"])
def test_a_real_kingdom_that_grows_is_one_player(shared_data, name):
    truths = [one for one in load_truth(shared_data / "photos/table.jsonl") if name in one.name]
    photos, chance = [find_kingdoms(str(one.path)) for one in truths], Random(0)
    for end in range(2, len(photos) + 1):
        run = photos[chance.randrange(end - 1) : end]
        for order in (run, chance.sample(run, len(run))):
            game = score_inputs(order, Options())
            assert [one.total for one in game.ranking] == [truths[end - 1].kingdoms[0].total]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cropped", "traced"])
def test_no_finished_game_is_taken_for_an_unfinished_one(shared_data, name):
    for truth in load_truth(shared_data / f"photos/{name}.jsonl"):
        grids = ["/".join(one.kingdom.lines()) for one in truth.kingdoms]
        assert score_inputs([photo(truth.name, *grids)], Options()).finished, truth.name
