import io
import re

import pytest
from msgspec.structs import replace

from tests.webapp.playing import restore, text_of
from tests.webapp.readings import seen


def kingdoms(blue, pink):
    return seen(f"C M{blue} W0"), seen(f"C F{pink} S0", "pink")


@pytest.fixture
def play(new_game):
    """Call with two names for a finished game, which the first wins by 2 to 1."""

    def played(first, second, crowns=2):
        game = new_game(*kingdoms(crowns, 1))
        game.page()
        for seat, name in enumerate((first, second)):
            game.rename(name, seat)
        return game

    return played


def records(client):
    """Each person's games and wins, as Past games shows them."""
    rows = re.findall(
        r'to-person".*?<bdi>(.*?)</bdi>.*?<td>(\d+)</td><td>(\d+)',
        client.get("/history").text,
        re.S,
    )
    return {name: (int(games), int(wins)) for name, games, wins in rows}


def address_of(client, name):
    page = client.get("/history").text
    return re.search(rf'href="(/people/\w+)[^"]*"><bdi>{name}</bdi>', page)[1]


def test_players_without_names_get_no_record(client, new_game):
    game = new_game(*kingdoms(2, 1), seen("C L1 W0", None))
    game.page()
    game.rename("Bo", 1)
    assert records(client) == {"Bo": (1, 0)}
    assert "Wins Average Bo 1 0 1.0 Blue 2" in text_of(client.get("/history"))


def test_renaming_asks_what_it_means_and_changes_nothing_until_answered(play):
    game = play("Ann", "Bo")
    asked = game.client.get(game.rename("Anna", meaning="").location)
    assert "A correction Ann is called Anna in every game. Someone else" in text_of(asked)
    assert game.name() == "Ann"


def test_a_correction_holds_in_every_game_until_it_is_undone(client, play):
    play("Ann", "Bo")
    game = play("Bo", "Ann")
    game.rename("Anna", 1, meaning="same")
    assert records(client) == {"Anna": (2, 1), "Bo": (2, 1)}
    game.undo()
    assert records(client) == {"Ann": (2, 1), "Bo": (2, 1)}


def test_a_corrected_name_is_free_for_someone_new(client, play):
    play("Ann", "Bo").rename("Anna", meaning="same")
    play("Ann", "Anna")
    assert records(client) == {"Anna": (2, 1), "Ann": (1, 1), "Bo": (1, 0)}


@pytest.mark.parametrize("first_name", ["Ann", ""])
def test_a_substitute_takes_no_earlier_win_or_points(client, play, first_name):
    game = play(first_name, "Bo")
    game.rematch()
    assert "sheet=who" in game.rename("Cy", meaning="").location
    game.rename("Cy", meaning="other")
    game.photograph(*kingdoms(0, 1))
    assert f"{first_name or 'Blue'} 2 – 2" in game.text() and "Cy – 0 0" in game.text()
    assert records(client) == {"Bo": (2, 1), "Cy": (1, 0)} | ({"Ann": (1, 1)} if first_name else {})


@pytest.mark.parametrize(
    "trade",
    [
        lambda game: game.rename("Bo", meaning="other"),
        lambda game: game.rename("Ann", colour="pink"),
    ],
    ids=["by name", "by castle"],
)
def test_trading_castles_moves_no_win(client, play, trade):
    game = play("Ann", "Bo")
    game.rematch()
    trade(game)
    game.photograph(*kingdoms(3, 1))
    assert "Bo 1 3 4 Ann 2 1 3" in game.text()
    assert records(client) == {"Ann": (2, 1), "Bo": (2, 1)}


def test_removing_one_of_two_namesakes_leaves_the_other_their_own_record(client, play):
    play("Ann", "Bo")
    game = play("Ann", "")
    game.rename("Ann", 1, meaning="namesake")
    game.photograph(seen("C W0 W0", "green"))
    game.act("remove", 0)
    assert records(client) == {"Ann": (1, 1), "Ann 2": (1, 1), "Bo": (1, 0)}


def test_two_people_can_be_merged_unless_they_have_met(client, play):
    play("Ann", "Bo")
    play("Annie", "Bo")
    ann, annie, bo = (address_of(client, name) for name in ("Ann", "Annie", "Bo"))
    refused = client.post(f"{ann}/merge", data={"other": bo.rpartition("/")[2]})
    assert "not one person" in text_of(refused)
    client.post(f"{ann}/merge", data={"other": annie.rpartition("/")[2]})
    assert records(client) == {"Ann": (2, 2), "Bo": (2, 0)}


def test_correcting_a_name_to_a_known_one_merges_them(client, play):
    play("Ann", "Bo")
    play("Anne", "Bo")
    play("Anne", "Bo").rename("Ann", meaning="same")
    assert records(client) == {"Ann": (3, 3), "Bo": (3, 0)}


def test_a_person_is_renamed_on_their_page_but_not_to_anothers_name(client, play):
    play("Ann", "Bo")
    ann = address_of(client, "Ann")
    assert client.post(f"{ann}/name", data={"name": "BO"}).status_code == 422
    assert client.post(f"{ann}/name", data={"name": "\u200b"}).status_code == 422
    client.post(f"{ann}/name", data={"name": "<b>Anna"})
    assert "<b>Anna" in text_of(client.get(ann)) and "<b>Anna" not in client.get(ann).text


def test_a_stranger_neither_sees_nor_renames_a_person(app, client, play):
    play("Ann", "Bo")
    ann, stranger = address_of(client, "Ann"), app.test_client()
    assert stranger.get(ann).status_code == 404
    assert stranger.post(f"{ann}/name", data={"name": "X"}).status_code == 404


def test_apostrophes_make_one_person_and_an_invisible_name_nobody(client, play):
    play("O’Dell", "\u200b")
    play("O'Dell", "Bo")
    assert records(client) == {"O’Dell": (2, 2), "Bo": (1, 0)}


def test_last_times_people_are_seated_with_one_tap(client, play, new_game):
    play("Ann", "Bo")
    game = new_game(*kingdoms(0, 1))
    offer = re.search(r'id="last-time".*?</form>', game.page().text, re.S)[0]
    fields = dict(re.findall(r'name="(name-.*?)" value="(.*?)"', offer))
    client.post(f"/kingdomino/{game.id}/names", data=fields)
    assert records(client) == {"Ann": (2, 1), "Bo": (2, 1)}


def test_a_regular_is_seated_at_an_empty_table_once_and_with_their_castle(client, play, store):
    play("Ann", "Bo")
    game_id = client.post("/kingdomino/empty").location.rpartition("/")[2]
    for name in ("Bo", "Bo", "Cy"):
        client.post(f"/kingdomino/{game_id}/seat", data={"name": name})
    seated = store.get(game_id).state.seats
    people = store.people.of("", [one.person for one in seated])
    seats = [(people[one.person].name, one.colour) for one in seated]
    assert seats == [("Bo", "pink"), ("Cy", None)]


def test_a_persons_page_has_their_figures_and_keeps_sizes_apart(client, play):
    play("Ann", "Bo", crowns=3)
    play("Bo", "Ann")
    play("Ann", "Bo", crowns=2).switch("duel")
    ann = address_of(client, "Ann")
    text = text_of(client.get(ann))
    assert "Games 2 Wins 1 Best 3 Average 2.0" in text
    assert "Ahead Level Behind Bo 1 0 1" in text and "Mine 1.5 Forest 0.5" in text
    assert "Totals, oldest first: 3, 1" in client.get(ann).text
    assert "Games 1 Wins 1 Best 2" in text_of(
        client.get(ann, query_string={"variant": "kingdomino 7"})
    )


def test_the_ending_mentions_a_personal_best_but_not_a_first_game(play):
    first, equal, better = (play("Ann", "Bo", crowns) for crowns in (2, 2, 3))
    assert "Personal best" not in first.text() + equal.text()
    assert "Ann Personal best, up from 2" in better.text()


def test_people_stay_apart_through_back_up_and_restore(app, client, play):
    play("Ann", "Bo").rename("Anna", meaning="same")
    play("Ann", "Anna")
    other = app.test_client()
    other.get("/")
    other.post("/restore", data={"backup": (io.BytesIO(client.get("/backup").data), "games.zip")})
    assert records(other) == records(client) == {"Anna": (2, 1), "Ann": (1, 1), "Bo": (1, 0)}


def test_a_guest_who_types_a_corrected_name_means_the_hosts_person(app, client, play, new_game):
    play("Jon", "Bo").rename("John")
    game = new_game(*kingdoms(3, 1))
    game.client = app.test_client()
    game.page()
    game.rename("John", meaning="")
    assert records(client)["John"] == (2, 2) and records(game.client) == {"John": (1, 1)}


@pytest.mark.parametrize(("verb", "johns"), [("merge", (2, 2)), ("apart", (1, 1))])
def test_a_former_name_is_asked_about_once(client, play, verb, johns):
    (first := play("Jon", "Bo")).rename("John")
    second = play("Jon", "Bo")
    assert "Is Jon the same person as John?" in second.text()
    form = {"other": second.player().person, "game": second.id}
    client.post(f"/people/{first.player().person}/{verb}", data=form)
    assert records(client)["John"] == johns
    assert "same person" not in second.text() + text_of(client.get("/history"))


def test_a_backups_games_go_to_their_person_and_not_to_whoever_has_the_name_now(client, play):
    lost, kept = play("Sam", "Bo"), play("Sam", "Bo")
    backup = client.get("/backup").data
    client.post(f"/g/{lost.id}/delete")
    kept.rename("Samuel")
    play("Bo", "Sam")
    restore(client, backup)
    assert records(client) == {"Samuel": (2, 2), "Bo": (3, 1), "Sam": (1, 0)}


@pytest.mark.parametrize("changed", [(), ("old",), ("copy",), ("old", "copy")])
def test_a_restored_game_counts_once_when_its_old_link_is_opened(app, client, play, changed):
    game = play("Ann", "Bo")
    page = restore(other := app.test_client(), client.get("/backup").data)
    ids = {"old": game.id, "copy": re.search(r'<li id="game-(.*?)"', page.text)[1]}
    for points, which in enumerate(changed, 1):
        path = f"/kingdomino/{ids[which]}/players/{game.player().id}/extra"
        client.post(path, data={"points": points, "was": 0})
    other.get(f"/g/{game.id}")
    assert records(other) == {"Ann": (1, 1), "Bo": (1, 0)}
    assert ("Which version" in other.get("/history").text) == (len(changed) == 2)


def test_a_merge_is_undone_in_its_game_or_on_the_persons_page(client, play):
    play("Anna", "Bo")
    game, apart = play("Ann", "Bo"), {"Anna": (1, 1), "Ann": (1, 1), "Bo": (2, 0)}
    game.rename("Anna")
    game.undo()
    assert (records(client), game.ranking()) == (apart, [("Ann", 2), ("Bo", 1)])
    anna, form = address_of(client, "Anna"), {"other": game.player().person}
    page = client.post(f"{anna}/merge", data=form, follow_redirects=True)
    assert "Undo the merge with Ann" in text_of(page) and records(client)["Anna"] == (2, 2)
    client.post(f"{anna}/unmerge", data=form)
    assert records(client) == apart


def test_the_sample_gives_no_win_to_those_named_in_it(client, play, store):
    game = play("Ann", "Bo")
    game.camera.upcoming.append(kingdoms(3, 1))
    game.id = re.split("[/?#]", client.post("/kingdomino/sample").location)[2]
    game.rename("Bo")
    assert game.ranking()[0] == ("Bo", 3) and "Personal best" not in game.text()
    assert records(client) == {"Ann": (1, 1), "Bo": (1, 0)}


def test_a_total_in_doubt_counts_for_no_best_or_average_and_its_place_for_no_rivalry(
    client, play, store
):
    """Ann's 3 is in doubt, but Cy wins whatever it is."""
    play("Ann", "Bo")
    game = play("Ann", "Bo", crowns=3)
    game.photograph(seen("C G2 G2 G0", "green"))
    game.rename("Cy", 2)
    with store.transaction():
        sure = store.summaries.results(game.id)
        results = [replace(one, exact=one.total != 3) for one in sure]
        store.summarise(store.get(game.id), results)
    assert "Ann 2 1 2.0" in text_of(client.get("/history")) and "Personal best" not in game.text()
    page = text_of(client.get(address_of(client, "Ann")))
    assert "Games 2 Wins 1 Best 2 Average 2.0" in page and "Behind Bo 1 0 0 Cy 0 0 1" in page
    assert "Personal best, up from 2" in play("Ann", "Bo", crowns=3).text()
