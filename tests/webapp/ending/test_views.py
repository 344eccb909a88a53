import html
import json
import re
from urllib.parse import unquote

import pytest

from tests.webapp.kingdomino.test_dynasty import play_dynasty
from tests.webapp.playing import SOME_PHOTO, files, text_of
from tests.webapp.readings import seen

BLUE, PINK = seen("C M2 W0"), seen("C F1 F0 F0", "pink")
GREEN, YELLOW = seen("C L1 S0", "green"), seen("C G2 G0", "yellow")


def test_kingdoms_sent_one_by_one_have_no_winner_until_everyone_is_in(new_game):
    game = new_game(BLUE)
    game.photograph(PINK)
    text = game.text()
    assert "2 kingdoms are in" in text and "That's everyone" in text
    assert "Pink wins" not in text and "Share the result" not in text
    game.end()
    text = game.text()
    assert "Pink wins" in text and "Share the result" in text and "That's everyone" not in text
    game.undo()
    assert "2 kingdoms are in" in game.text()


def send_together(game):
    game.camera.upcoming += [[PINK], [GREEN]]
    game.post("photos", photo=files(SOME_PHOTO, SOME_PHOTO))


def play_rematch(game):
    game.photograph(PINK)
    game.rematch()
    game.photograph(BLUE)
    assert " wins" not in game.text()
    game.photograph(PINK)


def begin(route):
    return lambda game: (game.photograph(PINK), game.page(), game.client.post(route))


EVERYONE_IS_IN = {
    "a photo of several": lambda game: game.photograph(PINK, GREEN),
    "photos sent together": send_together,
    "a full table": lambda game: [game.photograph(one) for one in (PINK, GREEN, YELLOW)],
    "a rematch": play_rematch,
    "another game": begin("/kingdomino/by-hand"),
    "another kind of game": begin("/sheep/tally"),
}


@pytest.mark.parametrize("case", EVERYONE_IS_IN)
def test_the_page_knows_by_itself_that_everyone_is_in(new_game, case):
    game = new_game(BLUE)
    EVERYONE_IS_IN[case](game)
    assert re.search("(Pink|Yellow) wins On points", game.text())


def test_a_rematch_of_an_open_game_ends_it_and_tells_the_other_phones(new_game, store):
    game = new_game(BLUE)
    game.page()
    before = store.revision(game.id)
    game.post("rematch")
    assert store.revision(game.id) == before + 1
    assert "Share the result Go to the rematch" in game.text()


def test_a_strangers_new_game_ends_nothing(app, new_game):
    game = new_game(BLUE)
    game.page()
    new_game(PINK, browser=app.test_client())
    assert "That's everyone" in game.text()


def steps_of(game):
    found = re.findall(r'<p data-step="(.*?)".*?<span>(.*?)</span>', game.page().text, re.S)
    return [(label, points) for points, label in found]


def test_the_count_up_has_a_step_for_each_terrain_that_scored_and_for_bonuses(new_game):
    game = new_game(BLUE, PINK)
    game.act("extra", points="5", was="0")
    assert steps_of(game) == [("Forest", "0 3"), ("Mine", "2 0"), ("Bonuses", "5 0")]


def test_a_dynastys_last_game_crowns_its_winner_on_the_page_and_in_the_picture(new_game):
    game, _ = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    picture = game.client.get(f"/kingdomino/{game.id}/kingdomino.svg")
    for text in (game.text(), text_of(picture)):
        assert "Pink wins the Dynasty 4 points in three games. Last game: Blue wins." in text
    assert "Pink 0 + 3 + 1 = 4" in text_of(picture)
    assert steps_of(game) == [("Earlier games", "1 3"), ("Mine", "2 1")]


def test_the_rules_are_remembered_but_not_the_size(new_game):
    game = new_game(BLUE)
    game.page()
    for rule in ("harmony", "duel"):
        game.switch(rule)
    rules = new_game(BLUE).state.rules
    assert (rules.switches, rules.size) == (("harmony",), None)


def test_the_other_players_can_be_invited_before_any_kingdom_is_in(client):
    page = client.post("/kingdomino/empty", data={"sheet": "invite"}, follow_redirects=True)
    assert "Copy Share" in text_of(page) and "qr.svg" in page.text


@pytest.mark.slow
def test_the_sample_has_a_winner_with_no_tap(client):
    assert " wins On points" in text_of(client.post("/kingdomino/sample", follow_redirects=True))


def redate(game, day):
    was = re.search(r'name="was" value="(.*?)"', game.page(sheet="date").text)[1]
    return game.client.post(f"/kingdomino/{game.id}/date", data={"was": was, "date": day})


def test_another_date_moves_a_game_in_the_list_and_the_csv_until_it_is_undone(client, new_game):
    def listed():
        return re.findall(r'<li id="game-(.*?)"', client.get("/history").text)

    first, second = new_game(BLUE, PINK), new_game(GREEN, PINK)
    first.page()
    redate(second, "2021-03-04")
    assert listed() == [first.id, second.id]
    assert "4 Mar 2021" in text_of(client.get("/history"))
    assert '"2021-03-04T' in client.get("/history.csv").text
    second.undo()
    assert listed() == [second.id, first.id]


@pytest.mark.parametrize("day", ["", "soon", "2021-02-30", "0001-01-01", "9999-12-31"])
def test_a_date_that_cannot_be_right_is_refused(new_game, day):
    assert "Choose a day between 2016 and today." in text_of(redate(new_game(BLUE), day))


def test_a_finished_play_is_offered_to_bg_stats_without_its_link(new_game):
    game = new_game(BLUE)
    assert "bgstats:" not in game.page().text
    game.photograph(PINK, GREEN)
    game.rename("Zoë & Co", 1)
    game.switch("giants")
    link = html.unescape(re.search(r'href="(bgstats:.*?)"', game.page().text)[1])
    data = link.removeprefix("bgstats://app.bgstatsapp.com/createPlay.html?data=")
    play = json.loads(unquote(data))
    assert game.id not in link and not {"+", " ", "&"} & set(data)
    assert (play["game"]["bggId"], play["board"]) == (204583, "Age of Giants")
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", play["playDate"])
    lines = [
        (one["name"], one["rank"], one["winner"], one["startPlayer"]) for one in play["players"]
    ]
    assert sorted(lines) == [
        ("Blue", 2, False, False),
        ("Green", 3, False, False),
        ("Zoë & Co", 1, True, False),
    ]


@pytest.mark.parametrize("path", ["empty", "sample"])
def test_a_guest_who_begins_another_game_does_not_end_the_hosts(app, new_game, path):
    game = new_game(seen("C M3 W0"))
    game.photograph(seen("C F1 S0", "pink"))
    (guest := app.test_client()).get(f"/g/{game.id}")
    game.camera.upcoming.append([seen("C L1 L0")])
    assert guest.post(f"/kingdomino/{path}").status_code == 303
    assert "Nobody wins until everyone is in" in game.text()
