"""Edit as text makes the same edits as taps."""

import pytest

from scorer.table.boards import layout_of
from tests.webapp.kingdomino.test_arrivals import ANNS
from tests.webapp.readings import seen

ROWS = ANNS.split("/")
RESIZED = {
    "add-top": [". . . . .", *ROWS],
    "remove-top": ROWS[1:],
    "add-left": [f". {row}" for row in ROWS],
    "remove-left": [row[3:] for row in ROWS],
    "add-bottom": [*ROWS, ". . . . ."],
    "remove-right": [row[:-3] for row in ROWS],
}


@pytest.fixture
def game(new_game):
    return new_game(seen(ANNS, doubts={(2, 2): ["G1"]}))


def test_changing_one_square_leaves_the_doubt_about_another(game):
    game.act("typed", grid="\n".join(ROWS).replace("M2", "M3"))
    assert game.marked("doubtful") == ["2,2"]
    assert [edit.put for edit in game.player().board.edits] == [{"3,0": "M3"}]


@pytest.mark.parametrize("change", RESIZED)
def test_adding_or_deleting_a_line_is_the_same_as_tapping_it(game, change):
    game.act("resize", change=change)
    tapped = layout_of(game.player().board)
    game.undo()
    game.act("typed", grid="\n".join(RESIZED[change]))
    assert layout_of(game.player().board) == tapped


def test_a_new_row_with_squares_and_a_correction_are_one_step(game):
    before = game.state
    game.act("typed", grid="\n".join(["F0 F0 . . .", *ROWS]).replace("M2", "M3"))
    put = game.player().board.edits[-1].put
    assert put == {"-1,0": "F0", "-1,1": "F0", "3,0": "M3"}
    game.undo()
    assert game.state == before
