import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from scorer.rules.expansions.lost_treasures import FACES
from scorer.table.boards import layout_of
from scorer.table.pieces.lost_treasures import gems_of
from scorer.table.standings import standings_of
from tests.webapp.readings import seen
from webapp import kingdomino

PATCHWORK = "W0 F0 W0 F0 / L0 G0 L0 G0 / W0 F0 W0 C"


@pytest.fixture
def game(new_game):
    game = new_game(seen(PATCHWORK, covered=[(0, 1)]), seen("C M3 M2 M2 M2 M1", "pink"))
    game.switch("lost_treasures")
    return game


def test_only_corners_of_four_terrains_are_offered(game, send):
    links = re.findall(
        r'class="corner" href=".*?at=(.*?)"', game.page(0, piece="lost_treasures").text
    )
    assert links == ["0,0", "0,1", "0,2", "1,0", "1,1"]
    assert send(game, "lost_treasures/lay", place="1,2", was="", colour="red").status_code == 422
    assert send(game, "lost_treasures/lay", place="0,0", was="", colour="tan").status_code == 400


def test_a_gem_is_laid_turned_and_taken_off(game, send):
    assert "What lies here?" in game.text(0)
    send(game, "lost_treasures/lay", place="0,0", was="", colour="blue")
    assert "What lies here?" not in game.text(0)
    assert "Gem Wheat +3 crowns; Grassland scores nothing: a skull" in game.text(0)
    send(game, "lost_treasures/turn", place="0,0", was="blue:0")
    assert game.grid().startswith("W0 F0+gem3 W0 F0 / L0+skull G0 ")
    assert send(game, "lost_treasures/turn", place="0,0", was="blue:0").status_code == 409
    send(game, "lost_treasures/lay", place="0,0", was="blue:1", colour="")
    assert game.grid() == PATCHWORK


def test_a_gem_whose_square_was_mended_away_can_still_be_taken_off(game, send):
    send(game, "lost_treasures/lay", place="0,0", was="", colour="joker")
    game.mend("1,1", "G0", ".")
    assert "A gem lies only on a corner that four different terrains share." in game.text(0)
    assert "Take it off" in game.text(0, piece="lost_treasures", at="0,0")
    assert send(game, "lost_treasures/turn", place="0,0", was="joker:0").status_code == 422
    send(game, "lost_treasures/lay", place="0,0", was="joker:0", colour="")
    assert "+" not in game.grid()


def test_turning_a_gem_leaves_its_neighbours_quarters(game, send):
    send(game, "lost_treasures/lay", place="0,0", was="", colour="pink")
    send(game, "lost_treasures/lay", place="0,1", was="", colour="joker")
    assert game.grid().startswith("W0+gem1 F0+gem1+gem1 W0 F0")
    send(game, "lost_treasures/turn", place="0,1", was="joker:0")
    assert game.grid().startswith("W0+gem1 F0+gem1 W0+gem1 F0")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fifth", "winner"), [("joker", "Blue"), ("blue", "Blue"), ("red", "Pink")]
)
def test_five_different_gems_win_whatever_the_points(game, send, fifth, winner):
    colours = ["yellow", "green", "red", "pink", fifth]
    for corner, colour in zip(["0,0", "0,1", "0,2", "1,0", "1,1"], colours, strict=True):
        send(game, "lost_treasures/lay", place=corner, was="", colour=colour)
    assert game.ranking()[0][0] == winner
    assert ("Five different gems win at once." in game.text()) == (winner == "Blue")
    game.switch("lost_treasures", "off")
    assert game.ranking() == [("Pink", 50), ("Blue", 0)]


def lay_five(game, send):
    colours = ["yellow", "green", "red", "pink", "joker"]
    for corner, colour in zip(["0,0", "0,1", "0,2", "1,0", "1,1"], colours, strict=True):
        send(game, "lost_treasures/lay", place=corner, was="", colour=colour)


@pytest.mark.slow
def test_five_gems_win_with_one_kingdom_but_only_while_they_could_lie_there(new_game, send):
    game = new_game(seen(PATCHWORK))
    game.switch("lost_treasures")
    lay_five(game, send)
    assert "Blue wins Five different gems win at once." in game.text()
    game.mend("0,3", game.grid().split()[3], "W0")
    assert "wins" not in game.text().partition("Rules")[0]
    assert not standings_of(game.state).result.winner_certain


@pytest.mark.slow
def test_five_gems_do_not_win_with_a_joker_that_another_player_has(new_game, send):
    game = new_game(seen(PATCHWORK), seen("C W0 F0 / . L0 S0", "pink"))
    game.switch("lost_treasures")
    lay_five(game, send)
    assert standings_of(game.state).result.decided_by == "outright"
    send(game, "lost_treasures/lay", 1, place="0,1", was="", colour="joker")
    assert "Five different gems win at once." not in game.text()


def test_a_territory_with_a_skull_is_not_said_to_have_no_crown(new_game):
    game = new_game(seen("C W1 W0"))
    game.act("typed", grid="C W1+skull W0")
    assert "1 territory that scores nothing" in game.text(0)


def test_the_text_is_the_last_word_on_quarters(game, send):
    send(game, "lost_treasures/lay", place="0,0", was="", colour="green")
    typed = game.grid().replace("+gem2", "").replace(" / ", "\n")
    game.act("typed", grid=typed)
    sheet = game.page(0, piece="lost_treasures").text.partition("<dialog")[2]
    assert "#gem-green" not in sheet
    assert "#gem-quarter-gem1" in sheet
    send(game, "lost_treasures/clear")
    assert game.grid() == PATCHWORK


def test_each_gem_is_drawn_with_the_face_that_it_scores():
    sheet = Path(kingdomino.__file__).parent / "expansions/templates/expansions/lost_treasures.svg"
    symbols = {one.get("id"): one for one in ElementTree.parse(sheet).getroot()}
    for colour, face in FACES.items():
        drawn = [
            (use.get("href"), use.get("transform", "rotate(0 24 24)"))
            for use in symbols[f"gem-{colour}"]
            if "quarter" in use.get("href")
        ]
        assert drawn == [
            (f"#quarter-{mark.name}", f"rotate({90 * index} 24 24)")
            for index, mark in enumerate(face)
            if mark
        ]


def test_a_gem_keeps_its_colour_when_a_row_is_typed_above_it(game, send):
    send(game, "lost_treasures/lay", place="0,0", was="", colour="blue")
    game.act("typed", grid=f"S0 S0 . . / {game.grid()}".replace("/", "\n"))
    gems = gems_of(layout_of(game.player().board))
    assert {corner: gem.colour for corner, gem in gems.items()} == {(0, 0): "blue"}
