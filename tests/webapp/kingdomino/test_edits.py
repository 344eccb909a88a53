import re

import pytest

from scorer.vision.review.causes import Cause
from tests.webapp.playing import text_of
from tests.webapp.readings import seen

GRID = "C F1 W0/F0 F0 ."
DOUBTS = {(0, 1): ["L1", "F0"], (1, 0): ["G0"]}


def test_the_score_follows_an_edit_and_its_undo(new_game):
    game = new_game(seen(GRID))
    game.mend("0,2", "W0", "F1")
    assert game.ranking() == [("Blue", 8)]
    game.undo()
    assert game.ranking() == [("Blue", 3)]


def test_the_reading_is_stored_apart_from_the_edits(new_game):
    game = new_game(seen(GRID))
    reading = game.player().board.seen
    game.mend("0,2", "W0", ".")
    assert game.player().board.seen == reading
    assert game.grid() == "C F1 . / F0 F0 ."


def test_a_tapped_square_offers_its_likeliest_alternatives_first(new_game):
    page = new_game(seen(GRID, doubts=DOUBTS)).page(0, square="0,1").text
    assert re.findall(r'name="square" value="(.*?)"', page)[:3] == ["F1", "L1", "F0"]
    assert 'class="close-up"' in page


def test_answering_every_doubt_makes_the_result_final(new_game):
    game = new_game(seen(GRID, doubts=DOUBTS), seen("C W0 W0", "pink"))
    assert game.marked("doubtful") == ["0,1", "1,0"]
    game.mend("0,1", "F1", "F1")
    assert game.marked("doubtful") == ["1,0"]
    assert "Blue leads so far" in game.text()
    game.mend("1,0", "F0", "G0")
    assert "Blue wins" in game.text()


def test_a_domino_that_may_have_been_missed_is_marked_beside_the_kingdom(new_game):
    game = new_game(seen(GRID, doubts={(-1, 1): ["F0"], (-1, 2): ["W0"]}, causes=[Cause.OUTLINE]))
    assert game.marked("doubtful") == ["-1,1", "-1,2"]
    assert game.ranking() == [("Blue", 3)]
    game.mend("-1,1", ".", "F0")
    assert Cause.OUTLINE.message in game.text()
    game.mend("-1,2", ".", "W0")
    assert Cause.OUTLINE.message not in game.text()
    assert (game.grid(), game.ranking()) == (". F0 W0 / C F1 W0 / F0 F0 .", [("Blue", 4)])


def test_a_doubt_about_the_whole_photo_stays_until_it_is_confirmed(new_game):
    game = new_game(seen(GRID, doubts={(0, 1): ["F0"]}, causes=[Cause.CUT_OFF]))
    game.mend("0,1", "F1", "F1")
    assert Cause.CUT_OFF.message in game.text()
    game.act("confirm")
    assert Cause.CUT_OFF.message not in game.text()
    game.undo()
    assert Cause.CUT_OFF.message in game.text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "grid"),
    [
        ("add-top", ". . . / C F1 W0 / F0 F0 ."),
        ("add-bottom", "C F1 W0 / F0 F0 . / . . ."),
        ("add-left", ". C F1 W0 / . F0 F0 ."),
        ("add-right", "C F1 W0 . / F0 F0 . ."),
        ("remove-top", "F0 F0 ."),
        ("remove-bottom", "C F1 W0"),
        ("remove-left", "F1 W0 / F0 ."),
        ("remove-right", "C F1 / F0 F0"),
    ],
)
def test_rows_and_columns_are_added_and_removed_with_undo(new_game, change, grid):
    game = new_game(seen(GRID))
    game.act("resize", change=change)
    assert game.grid() == grid
    game.undo()
    assert game.grid() == "C F1 W0 / F0 F0 ."


def test_a_removed_row_comes_back_empty(new_game):
    game = new_game(seen(GRID))
    game.act("resize", change="remove-bottom")
    game.act("resize", change="add-bottom")
    assert game.grid() == "C F1 W0 / . . ."


def test_the_grid_keeps_between_one_and_fifteen_rows(new_game):
    game = new_game(seen("C F1 W0"))
    assert game.act("resize", change="remove-top").status_code == 422
    statuses = [game.act("resize", change="add-top").status_code for _ in range(15)]
    assert statuses == [303] * 14 + [422]
    game.mend("-14,0", ".", "M3")
    assert "1×3=3" in game.text(0, square="-14,0")


def test_a_kingdom_that_no_box_could_build_points_at_the_squares(new_game):
    game = new_game(seen("C M3 W0/M3 W0 ."))
    game.act("resize", change="add-top")
    assert "2 “Mine, 3 crowns” squares, but a box has 1." in game.text()
    assert game.marked("faulty") == ["0,1", "1,0"]


def test_two_phones_mend_different_squares_even_across_an_added_row(new_game):
    game = new_game(seen(GRID))
    game.act("resize", change="add-top")
    game.mend("0,2", "W0", "L0")
    game.mend("1,0", "F0", "G0")
    assert game.grid() == ". . . / C F1 L0 / G0 F0 ."


def test_two_phones_that_disagree_on_a_square_are_told(new_game):
    game = new_game(seen(GRID))
    game.mend("0,2", "W0", "L0")
    assert game.mend("0,2", "W0", "L0").status_code == 303
    refused = game.mend("0,2", "W0", "G0")
    assert refused.status_code == 409
    assert "your change was not made" in text_of(refused)
    assert game.grid() == "C F1 L0 / F0 F0 ."


def test_an_edit_to_a_square_that_has_gone_is_refused(new_game):
    game = new_game(seen(GRID))
    old_board = game.player().board.id
    game.photograph(seen(GRID), **game.target())
    assert game.mend("0,2", "W0", "L0", board=old_board).status_code == 409
    game.act("resize", change="remove-right")
    assert game.mend("1,2", ".", "L0").status_code == 409


@pytest.mark.parametrize("action", ["resize", "confirm", "typed", "remove", "swap"])
def test_a_sweeping_step_from_a_stale_page_is_refused(new_game, action):
    game = new_game(seen(GRID))
    stale = game.target()["version"]
    game.mend("0,2", "W0", "L0")
    before = game.state
    fields = {"change": "remove-top", "grid": "C", "other": game.player().id}
    assert game.act(action, version=stale, **fields).status_code == 409
    assert game.state == before


@pytest.mark.parametrize(
    ("place", "square"),
    [("0", "W0"), ("a,b", "W0"), ("0,1", "X"), ("0,1", "W9"), ("0,1", "W1@2"), ("0,1", "W1gg")],
)
def test_a_malformed_edit_is_refused(new_game, place, square):
    assert new_game(seen(GRID)).mend(place, "F1", square).status_code == 400


def test_entry_by_hand_moves_on_to_the_next_square_until_all_are_given(new_game):
    game = new_game(seen(GRID))
    game.post("by-hand")
    places = [f"{row},{col}" for row in range(5) for col in range(5)]
    visited = places[12:] + places[:12]
    onward = [game.mend(place, ".", ".", seat=1).location for place in visited]
    assert [location.partition("square=")[2] for location in onward] == [*visited[1:], ""]


def test_a_kingdom_half_entered_names_no_winner_until_the_rest_is_called_empty(new_game):
    game = new_game(seen(GRID))
    game.post("by-hand")
    game.mend("0,0", ".", "M2", seat=1)
    assert "Blue leads so far Waiting for Green." in game.text()
    assert "24 squares are still to be entered." in game.text(1)
    game.act("confirm", 1)
    game.client.post(f"/kingdomino/{game.id}/everyone")
    assert "Blue wins On points, 3 to 2." in game.text()


def test_entry_by_hand_steps_back_a_square_at_a_time(new_game):
    game = new_game(seen(GRID))
    game.post("by-hand")
    board = game.player(1).board.id
    game.mend("0,0", ".", "C", seat=1)
    game.mend("0,1", ".", "M2", seat=1)
    asked = [game.act("back", 1, board=board).location.partition("square=")[2] for _ in range(3)]
    assert asked == ["0,1", "0,0", "0,0"]
    assert game.grid(1).startswith(". . .")


def test_checking_a_doubt_goes_on_to_the_next_and_then_to_the_next_kingdom(new_game):
    game = new_game(seen(GRID, doubts=DOUBTS), seen("C W0 W0", "pink", doubts={(0, 2): ["L0"]}))
    answers = [("1,0", "F0", 0), ("0,1", "F1", 0), ("0,2", "W0", 1)]
    onward = [game.mend(place, was, was, seat).location for place, was, seat in answers]
    blue, pink = (f"/g/{game.id}?player={game.player(seat).id}" for seat in (0, 1))
    assert onward == [f"{blue}&square=0,1", f"{pink}&square=0,2", f"/g/{game.id}#top"]


@pytest.mark.parametrize("seat", [0, 1], ids=["hidden giant and doubts", "still blank"])
def test_text_saved_unchanged_changes_nothing(new_game, seat):
    game = new_game(seen(GRID, doubts=DOUBTS))
    game.mend("0,1", "F1", "F1g")
    game.post("by-hand")
    before = game.state
    assert game.act("typed", seat, grid=game.grid(seat).replace(" / ", "\r\n")).status_code == 303
    assert game.state == before


def test_typing_one_square_keeps_the_hidden_giants_on_the_others(new_game):
    game = new_game(seen(GRID))
    game.mend("0,1", "F1", "F1g")
    game.act("typed", grid="C F1 L0\nF0 F0 .")
    game.switch("giants")
    assert game.grid() == "C F1g L0 / F0 F0 ."


def test_a_corrected_face_keeps_its_giant_where_it_has_a_crown_for_it(new_game):
    game = new_game(seen(GRID))
    game.act("typed", grid="C F1g L1g")
    game.mend("0,1", "F1g", "M2")
    game.mend("0,2", "L1g", "L0")
    assert game.grid() == "C M2g L0"


def test_a_kingdom_can_be_typed_and_a_slip_is_named(new_game):
    game = new_game(seen(GRID))
    game.act("typed", grid="c, m2\r\n, m1")
    assert game.ranking() == [("Blue", 6)]
    assert "Line 2: 'X1' is not a square" in text_of(game.act("typed", grid="C W0\nW1 X1"))
    for width in (16, 300):
        assert "1 to 15 rows" in text_of(game.act("typed", grid="W0 " * width))
    assert game.grid() == "C M2 / . M1"


def test_typing_leaves_each_square_on_its_place_in_the_photo(new_game):
    game = new_game(seen(GRID))
    game.act("resize", change="add-top")
    before = re.findall(r"matrix\(.*?\)", game.page(0).text)
    game.act("typed", grid=game.grid().replace(" / ", "\n"))
    assert re.findall(r"matrix\(.*?\)", game.page(0).text) == before != []


def test_a_typed_giant_turns_the_expansion_on(new_game):
    game = new_game(seen(GRID))
    game.act("typed", grid="C M3g")
    assert game.ranking() == [("Blue", 2)]


def test_an_emptied_kingdom_still_shows(new_game):
    game = new_game(seen("C"))
    game.mend("0,0", "C", ".")
    assert game.ranking() == [("Blue", 0)]
