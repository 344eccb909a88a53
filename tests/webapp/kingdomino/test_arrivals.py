"""Further photos of kingdoms that a game has, and what photos leave out."""

import re

import numpy as np
import pytest

from scorer.vision.reading import LeftOut
from tests.kingdoms import typed
from tests.webapp.readings import seen

ANNS = "F0 F0 F1 L0 L0/W0 W1 C L1 L0/W0 S0 G0 G0 G2/M2 S1 S0 G0 W0"
BOS = "L0 L1 W0 W0 W1/L0 F0 F1 C G0/M1 M2 F0 G1 G0/S2 M0 W0 W0 L0"
LEFT, RIGHT = (((x, 0.3), (x + 0.3, 0.3), (x + 0.3, 0.6), (x, 0.6)) for x in (0.1, 0.6))
FAR = np.array([(0.4, 0.05), (0.6, 0.05), (0.6, 0.2), (0.4, 0.2)])


def turned(grid, turns=2):
    kingdom = typed(grid)
    for _ in range(turns):
        kingdom = kingdom.turned()
    return "/".join(kingdom.lines())


def spaced(grid):
    return grid.replace("/", " / ")


def photos_on(page):
    return set(re.findall(r"photos/([^/]+)\.jpg", page))


@pytest.fixture
def doubtful(new_game):
    """The crown in its first row is missed, and in doubt."""
    return new_game(
        seen(ANNS.replace("F1", "F0"), doubts={(0, 2): ["F1"]}), seen("C W0 W0", "pink")
    )


@pytest.mark.slow
@pytest.mark.parametrize("turns", range(4))
def test_a_photo_from_another_side_answers_a_doubt(doubtful, turns):
    assert "Add a photo from another side" in doubtful.text(0).partition("Tap a square")[0]
    doubtful.photograph(seen(turned(ANNS, turns), corners=LEFT))
    assert "Another view was added for Blue." in doubtful.text()
    assert (doubtful.grid(), len(doubtful.ranking())) == (spaced(ANNS), 2)
    assert len(photos_on(doubtful.page(0, square="0,2").text.partition('id="sheet"')[2])) == 2
    doubtful.undo()
    assert doubtful.marked("doubtful") == ["0,2"]


def test_each_views_close_up_is_of_the_same_square_the_same_way_up(doubtful):
    from_the_bottom_left = [(0.2, 0.8), (0.2, 0.2), (0.8, 0.2), (0.8, 0.8)]
    doubtful.photograph(seen(turned(ANNS, 1), corners=from_the_bottom_left))
    page = doubtful.page(0, square="1,3").text.partition('id="sheet"')[2]
    first, second = (np.array(one.split(), float) for one in re.findall(r"matrix\((.*?)\)", page))
    np.testing.assert_allclose(first, second, atol=0.01)


def test_a_players_correction_wins_over_another_view(doubtful):
    doubtful.mend("0,2", "F0", "L0")
    doubtful.photograph(seen(turned(ANNS)))
    assert doubtful.grid() == spaced(ANNS.replace("F1", "L0"))


def test_a_view_that_shows_more_leaves_each_correction_on_its_square(new_game):
    game = new_game(
        seen(ANNS.partition("/")[2], corners=[(0.2, 0), (0.8, 0), (0.8, 0.5), (0.2, 0.5)])
    )
    game.mend("2,0", "M2", "M3")
    game.act("resize", change="add-right")
    game.photograph(seen(turned(ANNS)))
    assert game.grid() == " / ".join(f"{row} ." for row in ANNS.replace("M2", "M3").split("/"))


def test_the_same_photo_again_is_no_new_evidence(new_game):
    reading = seen(ANNS, doubts={(0, 2): ["F0"]})
    unread = LeftOut(FAR, needs_review=True)
    game = new_game(reading, unread)
    before = game.state
    game.photograph(reading, unread)
    assert "Blue already has this kingdom" in game.text()
    assert game.state == before


def test_a_photo_of_a_kingdom_that_was_entered_by_hand_is_not_added_again(new_game):
    game = new_game(seen(BOS, "pink"))
    game.enter(ANNS)
    game.photograph(seen(turned(ANNS), "yellow"))
    assert "Blue already has this kingdom" in game.text()
    assert len(game.ranking()) == 2


def test_two_kingdoms_that_nearly_match_name_no_winner(new_game):
    game = new_game(seen(ANNS))
    game.enter(ANNS.replace("F1", "F0"))
    assert "Are these the same kingdom?" in game.text()
    assert "Blue wins" not in game.text()


@pytest.fixture
def table(new_game):
    return new_game(seen(ANNS, corners=LEFT), seen(BOS, "pink", corners=RIGHT))


def test_a_retake_of_the_table_takes_the_players_kingdom_after_a_swap(table):
    table.act("swap", other=table.player(1).id)
    clearer = BOS.replace("L1", "L0")
    table.photograph(
        seen(ANNS, corners=LEFT), seen(clearer, "pink", corners=RIGHT), **table.target(0)
    )
    assert (table.grid(0), table.grid(1)) == (spaced(clearer), spaced(ANNS))


def test_a_retake_never_takes_another_players_kingdom(table):
    before = table.state
    table.photograph(seen(turned(BOS), "blue"), **table.target(0))
    assert "Pink already has this kingdom" in table.text()
    assert table.state == before


def test_a_retake_that_does_not_show_whose_is_whose_is_kept_for_marking(table):
    answer = table.photograph(seen("C M3 W0", None), seen("C G1 W0", None), **table.target(0))
    assert "/corners/" in answer.location
    assert "It is not clear which kingdom belongs to Blue." in table.text()
    assert table.grid(0) == spaced(ANNS)


def test_the_tables_photo_shows_who_was_found(table):
    overview = table.page().text.partition('class="overview"')[2].partition("</svg>")[0]
    badge = r"translate\((\d+).*?>(\w+)</tspan> <tspan.*?>(\d+)<"
    badges = [(int(x) < 200, *words) for x, *words in re.findall(badge, overview, re.DOTALL)]
    assert sorted(badges) == [(False, "Pink", "23"), (True, "Blue", "23")]


def test_a_strip_at_the_edge_leaves_the_winner_alone(new_game):
    game = new_game(seen("C M3 W0"), seen("C F1 W0", "pink"), LeftOut(FAR, needs_review=False))
    assert "Blue wins" in game.text()
    assert 'class="strip"' in game.page().text


@pytest.mark.parametrize("way_out", ["nobody", "corners"])
def test_a_player_who_may_be_missing_keeps_the_game_provisional(new_game, way_out):
    game = new_game(seen("C M3 W0"), seen("C F1 W0", "pink"), LeftOut(FAR, needs_review=True))
    assert "Blue leads so far A player may be missing." in game.text()
    (left_out,) = game.state.left_out
    photo = left_out.picture.photo
    if way_out == "nobody":
        game.post("turned-away/dismiss", photo=photo)
    else:
        address = f"/kingdomino/{game.id}/corners/{photo}?left_out={left_out.id}"
        marks = re.findall(r'name="[xy]" value="(.*?)"', game.client.get(address).text)
        assert list(map(float, marks)) == (100 * FAR).flatten().tolist()
        game.camera.upcoming.append([seen("C L1 W0", "green")])
        game.post(f"corners/{photo}", x=marks[::2], y=marks[1::2], left_out=left_out.id)
    assert "Blue wins" in game.text()
    assert len(game.ranking()) == 2 + (way_out == "corners")
    game.undo()
    assert "A player may be missing." in game.text()
