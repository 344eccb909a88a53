import re
from html import unescape

import pytest

from tests.webapp.playing import text_of
from tests.webapp.readings import seen
from webapp.best import slices

SPLIT = "W0 W0 C W1 F0"
PERFECT = "C M3 W0"
SCATTERED = ". . W0 L1 ./. F0 W0 W0 ./F0 F0 C F0 L1/F0 . L0 G1 L0/F1 W0 G0 G0 F0"


@pytest.fixture
def ended(new_game):
    def play(*grids):
        game = new_game(*map(seen, grids, ("blue", "pink")))
        game.end()
        return game

    return play


def awaited(client, page, **headers):
    """The part that the page's script would fetch, and how many requests that takes."""
    url = unescape(re.search(r'data-awaits="([^"]+)"', page.text)[1])
    answers = [client.get(url, headers=headers)]
    while answers[-1].status_code == 202:
        answers.append(client.get(url, headers=headers))
    return " ".join(unescape(re.sub("<[^>]+>", " ", answers[-1].text)).split()), len(answers)


def test_each_player_learns_what_their_dominoes_allowed(client, ended):
    game = ended(SPLIT, PERFECT)
    split, _ = awaited(client, game.page(0))
    assert "These dominoes could have made 3 Move 1 piece for 3" in split
    assert "Wheat squares: 2 + 1 → 3 +2" in split
    perfect, _ = awaited(client, game.page(1), **{"Accept-Language": "fr"})
    assert perfect.startswith("Parfait")


def test_drawing_the_page_never_searches_and_each_request_does_one_slice(
    client, ended, monkeypatch
):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    game = ended(SPLIT, PERFECT)
    assert "could have made" not in game.text(0)
    assert awaited(client, game.page(0))[1] > 5
    assert "could have made 3" in game.text(0) and "data-awaits" not in game.page(0).text


def test_there_is_no_hindsight_before_the_ending(new_game):
    assert 'id="best"' not in new_game(seen(SPLIT)).page(0).text


def test_extra_points_count_in_both_totals(client, ended):
    game = ended(SPLIT, PERFECT)
    with game.store.editing(game.id) as stored:
        stored.state = stored.state.with_seat(game.player().id, extra=10)
    assert "could have made 13" in awaited(client, game.page(0))[0]


def test_a_change_of_two_dominoes_comes_before_a_layout_that_moves_many(client, ended):
    text, _ = awaited(client, ended(SCATTERED, PERFECT).page(0))
    few, many = map(int, re.findall(r"Move (\d+) piece", text))
    assert few <= 2 < many


def test_a_persons_page_shows_how_near_to_perfect_they_build(client, ended):
    for grid in (SPLIT, "C W1 F0"):
        game = ended(grid, PERFECT)
        game.rename("Ana")
        game.page()
    page = client.get(re.search(r'href="(/people/[^"]+)"', client.get("/history").text)[1])
    assert "Ana" in text_of(page)
    assert "In the last 2 games, 67% of what the dominoes allowed." in awaited(client, page)[0]
