"""The result, as the game's page and the front page show it or keep it hidden."""

import re

import pytest

from scorer.table.standings import standings_of
from tests.table.tables import with_scores
from tests.webapp.people.test_views import address_of
from tests.webapp.playing import restore, text_of
from tests.webapp.readings import seen
from webapp.kingdomino.figures import SIDE, KingdomFigure


@pytest.fixture
def play(new_game):
    """Call for a game that Bo wins against Ann by 27 to 12."""

    def played():
        game = new_game(seen("C F1 F1 / F1 F0 W0"), seen("C M3 M3 / . M3 W0", "pink"))
        game.page()
        for seat, name in enumerate(("Ann", "Bo")):
            game.act("confirm", seat)
            game.rename(name, seat)
        return game

    return played


def test_counting_is_remembered_and_gives_nothing_away(client, play):
    client.get("/")
    client.post("/kingdomino/counting", data={"state": "on"})
    game = play()
    for text in (game.text(), game.text(1), game.text(sheet="delete"), text_of(client.get("/"))):
        assert not re.search(r"\b(27|12) ?(points|Ann|Bo)|(Ann|Bo) (27|12)|wins", text)
    assert 'id="result-picture"' not in game.page().text
    game.act("counted", board=game.player().board.id)
    assert game.ranking() == [("Ann", 12)]
    game.post("reveal")
    assert "Bo wins" in game.text()
    game.rematch()
    assert game.state.counts_aloud
    game.post("counting", state="off")
    assert not (game.state.counts_aloud or play().state.counts_aloud)


def test_a_head_start_is_shown_and_wins_but_stays_out_of_the_average(app, client, play):
    first = play()
    client.post(f"{address_of(client, 'Ann')}/head_start", data={"points": "20"})
    assert first.ranking() == [("Bo", 27), ("Ann", 12)]
    game = play()
    assert game.ranking() == [("Ann", 32), ("Bo", 27)]
    assert "Head start +20" in game.text()
    assert "Personal best" not in game.text()
    restore(other := app.test_client(), client.get("/backup").data)
    for browser in (client, other):
        assert "Ann 2 1 12.0" in text_of(browser.get("/history"))
        assert "Head start +20" in text_of(browser.get(address_of(browser, "Ann")))
    game.act("head-start", points="3", was="20")
    assert game.ranking() == [("Bo", 27), ("Ann", 15)]
    game.undo()
    assert play().ranking()[0] == ("Ann", 32)


def test_a_tap_on_a_chip_names_a_player_and_the_last_one_closes_the_sheet(new_game, play):
    play()
    game = new_game(seen("C W1 F0", None), seen("C L1 L0", None))
    first, second = (seat.id for seat in game.state.seats)
    chips = re.findall(r'name="chosen" value="(.*?)"', game.page(sheet="names").text)
    assert chips == [f"{seat} {name}" for seat in (first, second) for name in ("Ann", "Bo")]
    assert "sheet=names" in game.post("names", chosen=chips[1], **{f"was_{first}": ""}).location
    assert game.post("names", chosen=chips[0], **{f"was_{first}": ""}).status_code == 409
    assert "sheet" not in game.post("names", chosen=chips[2], **{f"was_{second}": ""}).location
    assert [game.name(0), game.name(1)] == ["Bo", "Ann"]


@pytest.mark.parametrize(("played", "games_before"), [(None, 1), ("2020-02-02", 0)])
def test_the_front_page_shows_the_last_result_and_plays_again(client, play, played, games_before):
    assert "Play again" not in text_of(client.get("/"))
    game = play()
    if played:
        game.post("date", date=played, was=str(game.store.get(game.id).played.astimezone().date()))
    assert re.search("Bo wins Last game .* Play again", text_of(client.get("/")))
    game.id = game.post("again").location.rpartition("/")[2]
    assert ([game.name(0), game.name(1)], game.state.games_before) == (["Ann", "Bo"], games_before)


def test_the_next_player_is_the_way_on_until_everyone_is_in(new_game):
    game = new_game(seen("C W1 F0"))
    assert re.search(r'class="button grow primary"[^>]*>.*?Next player', game.page().text)
    game.end()
    assert "Next player" not in game.text()


def test_past_games_has_a_games_photo(client, play):
    game = play()
    (address,) = re.findall(r'data-cover="(.*?)"', client.get("/history").text)
    cover = client.get(address).json
    assert client.get(cover["photo"]).mimetype == "image/jpeg"
    left, top, width, height = cover["box"]
    assert left <= 80 < 320 <= left + width
    assert top <= 60 < 240 <= top + height
    game.act("remove", 1)
    game.act("remove", 0)
    assert client.get(address).status_code == 204


def test_a_sum_lies_on_its_territory_clear_of_its_hole_and_its_crowns():
    (entry,) = standings_of(with_scores(ann="F1 F0 F1 / F0 C F0 / F0 F0 F0")).entries
    label = KingdomFigure(entry).label(*entry.score.territories)
    assert (label.text, label.y) == ("8 × 2 = 16", 2.5 * SIDE)
