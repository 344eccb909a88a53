import pytest

from tests.webapp.readings import seen


@pytest.mark.parametrize(
    ("blue", "green", "verdict"),
    [
        ("C F1 F0", "C L1 W0", "Blue wins On points, 2 to 1."),
        (
            "C F1 F0 W0",
            "C M2 L0 L0 L0",
            "Green wins Tied on 2; Green has the largest territory, 3 to 2.",
        ),
        (
            "C F1 F0",
            "C M2 L0 L0",
            "Green wins Tied on 2 and on the largest territory; Green has the most crowns, 2 to 1.",
        ),
        ("C F1 F0", "C L1 L0", "Blue and Green share the win Tied on 2, on the largest territory"),
    ],
)
def test_the_ranking_says_what_decided_it(new_game, blue, green, verdict):
    assert verdict in new_game(seen(blue), seen(green, "green")).text()


def test_every_tie_is_explained_once(new_game):
    grids = {"blue": "C M3 W0", "green": "C F1 F0 W0", "pink": "C M2 L0 L0 L0", "yellow": "C L1 L0"}
    text = new_game(*(seen(grid, colour) for colour, grid in grids.items())).text()
    assert "Blue wins On points, 3 to 2." in text
    assert "Pink and Green: Tied on 2; Pink has the largest territory, 3 to 2." in text
    assert "Green and Yellow: Tied on 2, on the largest territory and on crowns." in text
    assert new_game(seen("C F1 F0"), seen("C L1 L0", "green")).text().count("Tied on") == 1
