import json
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from scorer.table.boards import layout_of
from scorer.table.model import Edit
from scorer.table.places import notation, parse_place
from scorer.table.record import check_table
from scorer.table.standings import standings_of
from tests.webapp.playing import restore, text_of
from tests.webapp.readings import seen
from tests.webapp.tournament.organising import Tournament

PINK = "C G0 V1 / J0 J0 . / J1 D0 ."
BLACK = "C G0 L1 / L0 L0 ."


def asked(reply):
    """The question that a reply leads to, or the status of a refusal."""
    if reply.status_code != 303:
        return reply.status_code
    return parse_qs(urlsplit(reply.location).query).get("ask", [None])[0]


def type_in(game, seat, grid):
    if not game.player(seat).board:
        game.post("by-hand", **game.target(seat))
    return game.act("typed", seat, grid=grid.replace("/", "\n"))


def totals(game):
    standings = standings_of(game.state)
    return [standings.entry_of(seat.id).score.total for seat in game.state.seats]


def has_winner(game):
    return standings_of(game.state).result.winner_certain


@pytest.fixture
def begin(new_game):
    """Call with a mode and each hut's kingdom. `None` leaves one to be entered."""

    def begin_game(mode, *grids):
        game, huts = new_game(seen("C W1 F0")), ["pink", "black", "green"][: len(grids)]
        reply = game.client.post("/kingdomino/origins", data={"rules": mode, "hut": huts})
        game.id = re.split("[/?#]", reply.location)[2]
        for seat, grid in enumerate(grids):
            assert grid is None or type_in(game, seat, grid).status_code == 303
        return game

    return begin_game


@pytest.fixture
def lay(send):
    def lay_piece(game, place, piece, seat=0, **fields):
        was = notation(layout_of(game.player(seat).board).squares[parse_place(place)])
        form = {"place": place, "was": was, "piece": piece} | fields
        return asked(send(game, "origins/lay", seat, **form))

    return lay_piece


def test_two_huts_begin_large_kingdoms_with_the_games_own_squares(begin, client):
    assert "/kingdomino/origins" in client.get("/").text
    assert "Which huts played?" in text_of(client.get("/kingdomino/origins"))
    game = begin("origins", None, None)
    assert game.player(0).board.frame == (0, 0, 7, 7)
    palette = game.page(0, square="0,0").text.partition('id="palette"')[2].partition("</form>")[0]
    names = re.findall(r'name="square" value="\S+" aria-label="(.*?)"', palette)
    assert {"Hut", "Grassland, 1 fire", "Volcano, 3 craters"} < set(names) and len(names) == 17
    assert "#crown" not in palette and "Scan the table" not in game.text(sheet="add")
    assert "Choose the huts" in client.post("/kingdomino/origins", data={"rules": "origins"}).text


def test_only_a_volcano_is_asked_about_and_nobody_wins_before_that(begin, lay, send):
    game = begin("origins", PINK, BLACK)
    assert totals(game) == [3, 1] and not has_winner(game)
    assert "where the fire tokens landed" in game.text()
    sheet = game.page(0, piece="origins", ask="fire1").text
    assert re.findall(r'id="landing-.*-(\d,\d)"', sheet) == ["0,1", "1,0", "1,1", "2,1"]
    assert lay(game, "2,0", "fire1") == lay(game, "1,0", "fire2") == 409
    assert lay(game, "1,0", "fire1", ask="fire1") is None
    assert game.ranking() == [("Pink", 6), ("Black", 1)] and has_winner(game)
    assert lay(game, "1,1", "fire1") == 409
    assert "2 fires" in game.text(0) and "2 feux" in game.text(0, language="fr")
    game.undo()
    assert totals(game) == [3, 1] and not has_winner(game)
    send(game, "origins/no-more", ask="fire1")
    assert has_winner(game)
    game.mend("0,2", "V1", "V2")
    assert standings_of(game.state).entry_of(game.player(0).id).has_questions


def test_the_resources_give_the_totems_and_only_a_tie_is_asked_about(begin, lay, send):
    game = begin("origins-totem", PINK, None)
    assert lay(game, "1,0", "fire1", ask="fire1") is None
    assert all("once every kingdom is in" in game.text(seat) for seat in (None, 0))
    assert game.grid(0) == "C G0+resource V1 / J0+fire1 J0+resource . / J1 D0 ."
    type_in(game, 1, BLACK)
    assert totals(game) == [6 + 2 + 5, 1 + 3 + 4] and not has_winner(game)
    assert "Black 1 mammoth" in game.text(0, piece="origins", ask="mammoth-totem")
    assert "Nobody has" not in game.text()

    def give(totem, seat, was=""):
        return asked(send(game, "origins/totem", ask=totem, holder=game.player(seat).id, was=was))

    assert give("fish-totem", 0, was=game.player(1).id) == 409
    assert give("mammoth-totem", 1) is None
    assert totals(game) == [13, 11] and has_winner(game)
    assert give("mammoth-totem", 0) == 409

    # Black has no mammoth after all, so the answer cannot stand.
    game.mend("0,1", "G0", "D0", seat=1)
    assert not has_winner(game) and "“Mammoth totem” is with a player who has 0" in game.text()
    give("mammoth-totem", 0, was=game.player(1).id)
    assert totals(game) == [16, 7] and has_winner(game)


def test_a_totem_that_was_only_shown_in_the_text_is_no_answer(begin):
    game = begin("origins-totem", "C J0 J0", "C L0 L0")
    assert game.grid(0) == "C+mushroom-totem J0+resource J0+resource"
    type_in(game, 0, f"{game.grid(0)} / D0 D0 .")
    assert totals(game) == [7, 6] and has_winner(game)
    type_in(game, 1, "C L0 L0 / J0 J0 .")
    assert totals(game) == [2, 8] and not has_winner(game)


def test_beside_a_bare_total_every_totem_is_asked_about(begin, send):
    game = begin("origins-totem", "C G0 L1 / L0 L0 .", None)
    game.post("total", points=5)
    assert totals(game) == [4, 5] and not has_winner(game)
    assert (
        asked(send(game, "origins/totem", ask="mammoth-totem", holder="", was="")) == "fish-totem"
    )
    send(game, "origins/totem", ask="fish-totem", holder=game.player(0).id, was="")
    assert totals(game) == [8, 5] and has_winner(game)
    assert "Nobody has" not in game.text()


def test_a_tribe_is_asked_for_its_cavemen_and_the_resources_that_they_score(begin, lay, send):
    game = begin("origins-tribe", "C V1 J0 J1 / D0 G0 G0 D0")
    assert lay(game, "0,2", "fire1", ask="fire1") == "cavemen"
    assert "Tap each square on which" in game.text(0, piece="origins", ask="cavemen")
    assert "Shaman" in game.text(0, piece="origins", ask="cavemen", at="1,0")
    assert (lay(game, "0,3", "hunter"), lay(game, "1,0", "queen")) == (409, 400)
    assert lay(game, "1,0", "hunter", ask="cavemen") == "cavemen"
    lay(game, "1,3", "warrior2")
    assert asked(send(game, "origins/no-more", ask="cavemen")) == "resources"
    sheet = game.page(0, piece="origins", ask="resources").text
    assert re.findall(r'name="kept" value="(.*?)"[^>]* checked', sheet) == ["1,1"]
    assert asked(send(game, "origins/resources", offered="1,1", was="1,1", kept="1,1")) is None
    assert totals(game) == [4 + 3 + 2]
    send(game, "origins/resources", offered="1,1", was="1,1")
    assert totals(game) == [6]
    lay(game, "1,1", "resource")
    assert totals(game) == [9]
    type_in(game, 0, game.grid(0).replace("G0+resource", "G0", 1))
    assert totals(game) == [6]

    # Each mode shows its own pieces, and the others' come back with it.
    game.post("ruleset", rules="origins-totem")
    assert game.grid(0) == "C V1 J0+fire1 J1 / D0 G0+resource G0+resource D0"
    game.post("ruleset", rules="origins-tribe")
    assert totals(game) == [6]


def test_wrong_pieces_and_squares_are_named(begin):
    game = begin("origins-tribe", "C D0+shaman D0+shaman / D0+shaman D0+resource .", BLACK)
    assert "“Shaman” appears 3 times, but the box has 2." in game.text(0)
    assert "A resource lies alone" in game.text(0)
    assert "is from Kingdomino" in text_of(type_in(game, 1, "C W0 D0"))


def test_without_a_box_photos_are_entered_over_and_never_scored(new_game):
    game = new_game(seen("C G1 G0"))
    game.switch("giants")
    game.post("ruleset", rules="origins")
    assert "The camera took this for another game" in game.text()
    game.photograph(seen("C L1 L0 / . W0 W0", "pink"))
    layouts = [layout_of(board) for board in game.state.boards]
    assert [(len(one.blanks), [*map(str, one.squares.values())]) for one in layouts] == [
        (2, ["C"]),
        (4, ["C"]),
    ]
    game.undo()
    game.undo()
    assert game.ranking()[0][1] == 2 and "Age of Giants" in game.text()


def test_an_unreadable_photo_that_was_sent_as_a_further_view_adds_no_player(begin):
    game = begin("origins", PINK, BLACK)
    game.photograph(seen("C L1 L0"), view_of=game.player().id)
    assert "does not seem to show" in game.text() and len(game.state.seats) == 2


def test_it_is_logged_drawn_backed_up_and_played_again_as_origins(begin, lay, app):
    game = begin("origins-totem", PINK, "C L0 L0")
    lay(game, "1,0", "fire1")
    link = re.search(r'id="bg-stats".*?data=(.*?)"', game.page().text)[1]
    play = json.loads(unquote(link))
    assert (play["game"]["name"], "bggId" in play["game"]) == ("Kingdomino Origins", False)
    assert [one["score"] for one in play["players"]] == totals(game) == [16, 6]
    picture = game.client.get(f"/kingdomino/{game.id}/kingdomino.svg").text
    used = set(re.findall(r'href="#([\w-]+)"', picture))
    assert {"hut", "crater", "origins-fire1", "origins-fish-totem"} < used
    assert used <= set(re.findall(r'id="([\w-]+)"', picture))
    assert "How many fires?" in game.text(sheet="count", whose=game.player(0).id)
    assert "Black" in text_of(game.client.get("/history"))

    backup, played = game.client.get("/backup").data, game.id
    game.client.post(f"/g/{played}/delete")
    restore(app.test_client(), backup)
    (copy,) = (one for one in game.store.all_games() if one.state.rules.ruleset == "origins-totem")
    game.id = copy.id
    assert totals(game) == [16, 6]
    damaged = game.state.edited(game.player().id, Edit(pieces={"origins-tribe": {"spent": 1}}))
    with pytest.raises(ValueError, match="spent"):
        check_table(damaged)
    game.rematch()
    assert game.state.rules.ruleset == "origins-totem"


def test_a_tournament_plays_it_and_counts_no_table_with_an_open_question(begin, client, lay):
    game = begin("origins", None)
    cup = Tournament(client, ["Ana", "Ben"], rules="origins-totem", table_size=2)
    cup.draw()
    game.id = cup.game_id(1, 1)
    type_in(game, 0, PINK)
    type_in(game, 1, "C L0 L0")
    assert "Scores are in" not in cup.text()
    lay(game, "1,0", "fire1")
    assert totals(game) == [16, 6] and "Scores are in" in cup.text()
    assert "Origins, Totem mode" in client.get(f"/tournament/{cup.id}/report.html").text
    form = {"title": "", "names": "A\nB", "rank_by": "points", "table_size": 4, "rules": "origins"}
    refusal = client.post("/tournament/new", data=form | {"switch": "giants"})
    assert "Age of Giants is not played with Origins." in refusal.text
