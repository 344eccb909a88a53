import pytest

from tests.webapp.playing import text_of
from tests.webapp.readings import seen

NINE = "F0 F0 F1/W0 C W0/W0 L0 L0"
NINE_TURNED = "W0 W0 F0/L0 C F0/L0 W0 F1"


def names(game):
    return sorted(name for name, _ in game.ranking())


def test_two_castles_of_one_colour_get_different_names(new_game):
    game = new_game(seen("C F1 W0"), seen("C L1 W0"))
    assert names(game) == ["Blue", "Blue 2"]


def test_default_names_follow_the_readers_language(new_game):
    game = new_game(seen("C F1 W0", "yellow"), seen("C W0 W0", None))
    assert "Jaune gagne" in game.text(language="fr")
    assert "Giocatore 2" in game.text(language="it")


@pytest.mark.parametrize("colour", ["blue", "pink", None])
def test_the_same_kingdom_from_another_side_is_not_added_again(new_game, colour):
    game = new_game(seen(NINE))
    game.photograph(seen(NINE_TURNED, colour))
    assert "Blue already has this kingdom" in game.text()
    assert names(game) == ["Blue"]


@pytest.mark.parametrize("sent_again", [NINE, NINE.replace("F1", "F0")])
def test_a_repeat_is_noticed_as_it_was_read_and_as_it_was_mended(new_game, sent_again):
    game = new_game(seen(NINE))
    game.mend("0,2", "F1", "F0")
    game.photograph(seen(sent_again))
    assert names(game) == ["Blue"]


def test_a_repeat_with_a_misread_square_is_added_with_a_warning(new_game):
    game = new_game(seen(NINE))
    game.photograph(seen(NINE_TURNED.replace("F1", "F0"), "pink"))
    assert "Blue and Pink seem to have the same kingdom." in game.text()


def test_two_players_may_begin_with_the_same_domino(new_game):
    game = new_game(seen("C F0 F0"), seen("C F0 F0", "pink"))
    assert names(game) == ["Blue", "Pink"]
    assert "same kingdom" not in game.text()


def test_a_sixth_kingdom_is_refused(new_game):
    game = new_game(*(seen(f"C {letter}0 W0", None) for letter in "WFLGS"))
    game.photograph(seen("C M1 W0"))
    assert "five players at most" in game.text()
    assert "five players at most" in text_of(game.post("by-hand"))
    assert len(game.ranking()) == 5


def test_the_fifth_player_has_the_brown_castle_and_needs_the_expansion(new_game):
    game = new_game(seen("C W0 W0"))
    for _ in range(4):
        game.post("by-hand")
    assert names(game) == ["Blue", "Brown", "Green", "Pink", "Yellow"]
    assert "There are 5 kingdoms" in game.text()
    game.switch("giants")
    assert "There are 5 kingdoms" not in game.text()


def test_a_rematch_seats_by_castle_colour_before_guessing(new_game):
    game = new_game(seen("C F1 W0"), seen("C L1 W0", "green"))
    game.rename("Ann", 0)
    game.rename("Bo", 1)
    game.rematch()
    game.photograph(seen("C M2 W0", "pink"), seen("C G1 W0", "blue"))
    assert "This went to Bo." in game.text()
    assert game.ranking() == [("Bo", 2), ("Ann", 1)]
