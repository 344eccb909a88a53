from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from scorer.game.found import Correction, Found
from scorer.game.scoring import score_inputs
from scorer.game.twins import align
from scorer.rules.options import Options
from tests.kingdoms import typed
from tests.vision.readings import reading
from tests.webapp.readings import seen

GRID = "W0 S2 S0 S2 G0 / W0 M2 S0 G0 L0 / W0 S0 C W0 F0 / W0 W1 W0 F1 F1 / G2 G0 L1 F0 L0"


@given(st.integers(0, 3))
def test_a_kingdom_aligns_with_itself_from_any_side(turns):
    read = turned = typed(GRID)
    for _ in range(turns):
        turned = turned.turned()
    agreeing, pose = align(read, turned)
    assert agreeing == 25
    assert all(turned.at(pose.apply(place)) == square for place, square in read.squares())


def test_named_players_whose_kingdoms_differ_by_a_misreading_need_review():
    grids = {"Ann": GRID, "Bo": GRID.replace("G2", "G1")}
    inputs = [
        Found(name, readings=(seen(grid).reading,), player=name) for name, grid in grids.items()
    ]
    game = score_inputs(inputs, Options.of())
    assert (len(game.ranking), game.needs_review) == (2, True)
    assert "Ann and Bo have nearly the same kingdom." in game.warnings


def test_a_photo_and_a_typed_copy_of_it_leave_no_winner_but_two_typed_files_do():
    photo, copy = Found("a.jpg", readings=(seen(GRID).reading,)), Found("b.txt", typed(GRID))
    assert not score_inputs([photo, copy], Options.of()).winner_certain
    assert score_inputs([Found("a.txt", typed(GRID)), copy], Options.of()).winner_certain


def test_a_correction_frees_the_domino_that_its_misreading_used_up():
    doubtful = Found("a.jpg", readings=(reading("C G1~G2 W0"),))
    misread = Found("b.jpg", readings=(reading("F0 F0 C G1 W0"),))

    def first_after(grid):
        corrected = replace(misread, corrections=(Correction("b.txt", typed(grid)),))
        return score_inputs([doubtful, corrected], Options.of()).in_order[0].result

    assert first_after("F0 F0 C G2 W0").needs_review
    # A correction that changes no square leaves the deduction standing, as on the page.
    assert first_after("W0 G1 C F0 F0").grid == ["C G2 W0"]
