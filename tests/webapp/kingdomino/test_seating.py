import re
from dataclasses import replace
from itertools import permutations

import pytest

from tests.webapp.playing import text_of
from tests.webapp.readings import seen


def names(game):
    return sorted(name for name, _ in game.ranking())


def test_two_castles_of_one_colour_get_different_names(new_game):
    game = new_game(seen("C F1 W0"), seen("C L1 W0"))
    assert names(game) == ["Blue", "Blue 2"]


def test_default_names_follow_the_readers_language(new_game):
    game = new_game(seen("C F1 W0", "yellow"), seen("C W0 W0", None))
    assert "Jaune gagne" in game.text(language="fr")
    assert "Giocatore 2" in game.text(language="it")


def test_two_players_may_begin_with_the_same_domino(new_game):
    game = new_game(seen("C F0 F0"), seen("C F0 F0", "pink"))
    assert names(game) == ["Blue", "Pink"]
    assert "same kingdom" not in game.text()


def test_a_sixth_kingdom_is_refused(new_game):
    game = new_game(*(seen(f"C {letter}0 W0", None) for letter in "WFLGS"))
    game.photograph(seen("C M1 W0"))
    assert "5 players at most" in game.text()
    assert "5 players at most" in text_of(game.post("by-hand"))
    assert len(game.ranking()) == 5


def test_the_fifth_player_has_the_brown_castle_and_needs_the_expansion(new_game):
    game = new_game(seen("C W0 W0"))
    for _ in range(4):
        game.post("by-hand")
    assert names(game) == ["Blue", "Brown", "Green", "Pink", "Yellow"]
    assert "There are 5 kingdoms" in game.text()
    game.switch("giants")
    assert "There are 5 kingdoms" not in game.text()


@pytest.fixture
def rematch(new_game):
    """Ann, Bo and Cy wait, with the blue, green and pink castles."""
    game = new_game(seen("C F1 W0"), seen("C L1 W0", "green"), seen("C W0 W0", "pink"))
    for seat, name in enumerate(["Ann", "Bo", "Cy"]):
        game.rename(name, seat)
    game.rematch()
    return game


def answer(game, owner):
    form = re.search(r'action="([^"]*/owner)">\s*<input[^>]*value="(\w+)"', game.page().text)
    owner = "" if owner is None else game.player(owner).id
    return game.client.post(form[1], data={"board": form[2], "owner": owner})


ANNS, BOS, CYS = seen("C M3 W0"), seen("C M2 S0", "green"), seen("C G1 W0", "pink")
CYS_MISREAD = seen("C G1 W0", "green", sure=0.8)
RIGHT = [("Ann", 3), ("Bo", 2), ("Cy", 1)]


@pytest.mark.slow
@pytest.mark.parametrize("order", list(permutations([ANNS, BOS, CYS_MISREAD])))
@pytest.mark.parametrize("together", [True, False], ids=["together", "one by one"])
def test_a_misread_castle_displaces_nobody_and_is_asked_about(rematch, order, together):
    for kingdoms in [order] if together else [[one] for one in order]:
        rematch.photograph(*kingdoms)
    assert rematch.ranking() == RIGHT
    assert "Ann leads so far" in rematch.text()
    for _ in range(2):
        if "Whose kingdom is this?" in rematch.text():
            asked = re.search(r"players/(\w+)/owner", rematch.page().text)[1]
            answer(rematch, [one.id for one in rematch.state.seats].index(asked))
    assert rematch.ranking() == RIGHT
    assert "Ann wins" in rematch.text()


def test_clear_castles_ask_nothing_and_nor_does_the_last_one_left(rematch):
    for kingdom in (BOS, ANNS, seen("C G1 W0", None)):
        rematch.photograph(kingdom)
        assert "Whose kingdom" not in rematch.text()
    assert rematch.ranking() == RIGHT


def test_one_answer_settles_two_castles_that_read_alike(rematch):
    rematch.photograph(ANNS, seen("C M2 S0", None), seen("C G1 W0", None))
    answer(rematch, 2)
    assert rematch.ranking() == [("Ann", 3), ("Cy", 2), ("Bo", 1)]
    assert "Ann wins" in rematch.text()


@pytest.mark.parametrize("is_told", [True, False])
def test_someone_who_joins_late_gets_a_seat_of_their_own(rematch, is_told):
    rematch.photograph(seen("C L1 L1", "yellow"))
    assert "Whose kingdom is this?" in rematch.text()
    if is_told:
        answer(rematch, None)
    for kingdom in (ANNS, BOS, CYS):
        rematch.photograph(kingdom)
    assert rematch.ranking() == [("Yellow", 4), *RIGHT]
    assert "Yellow wins" in rematch.text()


def test_a_photo_from_a_players_own_panel_is_theirs_and_stays_theirs(rematch):
    assert f'name="player" value="{rematch.player(2).id}"' in rematch.page(2).text
    rematch.photograph(seen("C G1 W0", "green"), **rematch.target(2))
    rematch.photograph(seen("C M2 S0", "pink"), ANNS)
    assert rematch.ranking() == RIGHT


def test_the_tables_panel_is_nobodys_own(rematch):
    panel = re.search(r'<section id="waiting.*?</section>', rematch.page().text, re.DOTALL)[0]
    assert 'name="player"' not in panel


def test_an_own_photo_puts_out_a_guess_that_came_while_it_was_taken(rematch):
    panel = rematch.target(1)
    rematch.photograph(seen("C G1 W0", "green"))
    rematch.photograph(BOS, **panel)
    rematch.photograph(ANNS)
    assert rematch.ranking() == RIGHT


def test_a_table_photo_from_an_own_panel_seats_everyone_by_colour(rematch):
    rematch.photograph(ANNS, BOS, CYS, **rematch.target(2))
    assert rematch.ranking() == RIGHT


def test_a_swap_is_not_undone_by_a_later_photo(rematch):
    rematch.photograph(ANNS, BOS)
    rematch.act("swap", other=rematch.player(1).id)
    rematch.photograph(CYS)
    assert rematch.ranking() == [("Bo", 3), ("Ann", 2), ("Cy", 1)]


def test_a_games_castles_get_their_colours_together(new_game):
    game = new_game()
    game.camera.use_the_box()
    game.photograph(replace(seen("C G1 W0").reading, colour_chances=(0.6, 0, 0.4, 0)))
    assert names(game) == ["Player 1"]
    game.photograph(ANNS)
    assert game.ranking() == [("Blue", 3), ("Pink", 1)]
