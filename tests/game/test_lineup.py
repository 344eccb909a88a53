from hypothesis import given
from hypothesis import strategies as st

from scorer.game.lineup import align
from scorer.game.play import score_inputs
from scorer.inputs.found import Found
from scorer.rules.options import Options
from tests.kingdoms import typed
from tests.webapp.readings import seen

GRID = "W0 S2 S0 S2 G0 / W0 M2 S0 G0 L0 / W0 S0 C W0 F0 / W0 W1 W0 F1 F1 / G2 G0 L1 F0 L0"


@given(st.integers(0, 3))
def test_a_kingdom_aligns_with_itself_from_any_side(turns):
    read = turned = typed(GRID)
    for _ in range(turns):
        turned = turned.turned()
    share, pose = align(read, turned)
    assert share == 1
    assert all(turned.at(pose.apply(place)) == square for place, square in read.squares())


def test_named_players_whose_kingdoms_differ_by_a_misreading_need_review():
    grids = {"Ann": GRID, "Bo": GRID.replace("G2", "G1")}
    inputs = [
        Found(name, readings=(seen(grid).reading,), player=name) for name, grid in grids.items()
    ]
    game = score_inputs(inputs, Options.of())
    assert (len(game.ranking), game.needs_review) == (2, True)
    assert "Ann and Bo have nearly the same kingdom." in game.warnings
