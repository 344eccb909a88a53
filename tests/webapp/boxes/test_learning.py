import json
import re

import pytest
from PIL import Image

import scorer
from scorer.rules.legality import same_kingdom
from scorer.table.boards import layout_of
from scorer.table.record import check_table
from tests.kingdoms import typed
from tests.teaching.conftest import origins  # noqa: F401 - a fixture
from tests.webapp.boxes.conftest import PhotographedGame, boxes_in, open_file
from tests.webapp.playing import files, restore, text_of
from tests.webapp.tournament.organising import Tournament


def is_exact(entry, grid):
    return same_kingdom(entry.kingdom.trimmed(), typed(" / ".join(map(" ".join, grid))))


def assert_read_honestly(game, grids):
    """Most are exact, and a wrong total is asked about."""
    assert "" not in game.marks and "does not know?" not in game.text()
    pairs = list(zip(game.entries, grids, strict=True))
    assert sum(is_exact(*both) for both in pairs) >= len(grids) - 1
    for entry, grid in pairs:
        true = scorer.score_text("\n".join(map(" ".join, grid))).kingdoms[0].total
        assert entry.needs_review or entry.score.total == true


def test_a_box_is_learned_named_backed_up_given_and_forgotten(entered, games, app, shared_data):
    client, known = entered.client, [shared_data / "photos/table/single-a.jpg"]
    before = PhotographedGame(client, known)
    assert "Learn this box" not in before.text() and "Learn this box" in entered.text()
    assert (entered.learn().status_code, entered.learn().status_code) == (303, 303)
    (box,) = boxes_in(client)
    assert "has learned from this game" in entered.text() and box not in str(entered.state)
    assert_read_honestly(PhotographedGame(client, games[2][0]), games[2][1])
    after = PhotographedGame(client, known)
    assert after.state.boards[0].views[0].reading == before.state.boards[0].views[0].reading

    client.post(f"/boxes/{box}/name", data={"name": " <i>Ann’s\n2025", "was": ""})
    assert "&lt;i&gt;Ann’s 2025" in client.get("/boxes/").text
    assert box not in client.get("/history").text
    file, backup = client.get(f"/boxes/{box}/file"), client.get("/backup").data
    assert file.headers["Content-Disposition"].endswith("iAnns_2025.box")
    assert "Ann" not in str({k: v for k, v in json.loads(file.data).items() if len(str(v)) < 999})
    assert scorer.score_photo(games[1][0][0], box=file.data).kingdoms[0].total == 36

    friend, new_phone = app.test_client(), app.test_client()
    assert PhotographedGame(friend, games[1][0][:1]).marks == {""}
    assert "100 squares" in text_of(open_file(friend, file.data))
    assert "already" in text_of(open_file(friend, file.data)) and len(boxes_in(friend)) == 1
    told = text_of(restore(new_phone, backup))
    assert "4 games were restored" in told and "1 taught box is here" in told
    restore(new_phone, backup)
    assert len(boxes_in(new_phone)) == 1
    client.post(f"/boxes/{box}/forget")
    assert PhotographedGame(client, games[1][0][:1]).marks == {""} and not boxes_in(client)
    for other in (friend, new_phone):
        assert_read_honestly(PhotographedGame(other, games[1][0][:1]), games[1][1][:1])


def test_a_slip_is_named_and_mending_it_teaches_the_box_again(entered, games):
    entered.name_square(0, (1, 3), "F0")
    entered.name_square(1, (0, 0), "M3")
    entered.learn()
    text, names = entered.text(), [one.name for one in entered.entries]
    assert "is left out: the dominoes cannot build it" in text and len(set(names)) == 1
    assert "Row 2, column 4 It may be: Forest, 1 crown" in text and "not surely seen" in text
    for path, total in zip(games[1][0], (36, 43, 52, 42), strict=True):
        for entry in PhotographedGame(entered.client, [path]).entries:
            assert entry.needs_review or entry.score.total == total

    entered.undo()
    entered.undo()
    assert "Teach it more" in entered.text()
    entered.learn()
    assert "left out" not in entered.text() and "It may be" not in entered.text()
    (box,) = boxes_in(entered.client)
    assert len(entered.store.get(box).state.box.patterns) == 100
    entered.client.post(f"/g/{box}/undo")
    assert len(entered.store.get(box).state.box.patterns) == 75


@pytest.mark.parametrize("is_given", [False, True], ids=["its own", "a friend's"])
def test_what_players_mend_teaches_a_box_more(entered, games, app, is_given):
    entered.act("remove", 1)  # This kingdom has the mines.
    entered.learn()
    client, (box,) = entered.client, boxes_in(entered.client)
    if is_given:
        open_file(client := app.test_client(), entered.client.get(f"/boxes/{box}/file").data)
    later = PhotographedGame(client, games[2][0])
    assert any(one.needs_review for one in later.entries) and "Teach it more" not in later.text()
    for seat, grid in enumerate(games[2][1]):
        later.act("typed", seat, grid="\n".join(map(" ".join, grid)))
    for seat in range(4):
        later.act("confirm", seat)
    assert "Teach it more" in later.text()
    later.learn()
    (box,) = boxes_in(client)
    assert not {"M2", "S0"} & {*map(str, later.store.get(box).state.box.unshown)}
    (entry,) = PhotographedGame(client, games[0][0][1:2]).entries
    assert "M2" in {str(square) for _, square in entry.kingdom.squares()}
    assert entry.needs_review or is_exact(entry, games[0][1][1])


def test_a_guest_and_a_tournaments_table_read_with_the_hosts_box(entered, games, app):
    entered.learn()
    paths, grids = games[1]
    hosted = PhotographedGame(entered.client, paths[:1])
    guest = PhotographedGame(app.test_client(), paths[1:2], hosted.id)
    assert_read_honestly(guest, grids[:2])
    guest.act("confirm", 1)
    assert "Teach it more" in hosted.text() and "Teach" not in guest.text()
    assert guest.learn().status_code == 409

    cup = Tournament(entered.client, ["Ana", "Ben", "Cy", "Di"])
    cup.draw()
    table = PhotographedGame(app.test_client(), paths[:1], cup.game_id(1, 1))
    assert table.marks == hosted.marks


def test_nothing_is_learned_from_squares_that_are_not_the_photos(client, games):
    game = PhotographedGame(client, games[0][0][:1])
    game.post("trace")
    game.type_in(games[0][1][2:3])
    assert "Nothing was learned" in (text := text_of(game.learn())) and "match the photo" in text
    assert not boxes_in(client)


def test_each_tap_fills_in_and_undo_and_a_step_back_withdraw_that(client, games):
    game = PhotographedGame(client, games[0][0][2:3])
    assert game.post("trace").location.endswith("square=0,0#top")

    def filled():
        return [*map(str, layout_of(game.player().board).squares.values())].count("F0")

    for take_back in (game.undo, lambda: game.act("back", board=game.player().board.id)):
        game.name_square(0, (0, 3), "F0")
        assert filled() > 1 and "Learn this box" not in game.text()
        take_back()
        assert filled() == 0
    seen_version = game.target()["version"]
    game.name_square(0, (0, 3), "F0")
    assert game.act("accept", version=seen_version).status_code == 409


def test_four_corners_need_no_square_to_be_found(client, tmp_path):
    Image.new("RGB", (600, 600), "tan").save(path := tmp_path / "plain.jpg")
    game = PhotographedGame(client, [path])
    marks = {"x": [10, 90, 90, 10], "y": [10, 10, 90, 90], "rows": 4}
    game.post(f"corners/{game.state.unread[0].picture.photo}/enter", **marks)
    assert "20 squares are still to be entered" in game.text() and not game.state.unread
    assert game.name_square(0, (0, 0), "W0").status_code == 303
    check_table(game.state)


def test_origins_is_entered_once_and_then_known_from_a_photo(client, origins):  # noqa: F811
    def game_in(folder):
        paths = sorted((origins / folder).glob("*.jpg"))
        texts = (path.with_suffix(".txt").read_text() for path in paths)
        return paths, [[line.split() for line in text.splitlines()] for text in texts]

    paths, grids = game_in("lesson")
    client.get("/")
    form = {"rules": "origins-totem", "hut": ["pink", "black", "green", "blue"], "with_photos": 1}
    begun = client.post("/kingdomino/origins", data=form).location.rpartition("/")[2]
    game = PhotographedGame(client, game_id=begun)
    for seat, path in enumerate(paths):
        game.send([path], **game.target(seat))
    assert "Enter the squares of Pink" in game.text()
    game.type_in(grids)
    game.learn()
    assert "left out" not in game.text()

    paths, grids = game_in("later")
    later = PhotographedGame(client, paths)
    assert "Your box shows that this is Origins, Totem mode" in later.text()
    for entry, grid in zip(later.entries, grids, strict=True):
        true = typed(" / ".join(map(" ".join, grid)))
        faces = entry.kingdom.mapped(lambda square: square.face).trimmed()
        assert entry.needs_review or same_kingdom(faces, true.trimmed())
    assert "" not in later.marks and "Likeliest" in later.text(0, square="1,1")
    later.post("ruleset", rules="origins-tribe")
    assert all(board.seen for board in later.state.boards)
    later.post("ruleset", rules="kingdomino")
    assert all(board.tracing for board in later.state.boards)
    later.undo()
    check_table(later.state)


def test_the_solitaire_is_read_with_the_box_too(entered, games, store):
    def causes():
        form = {"photo": files(games[1][0][0].read_bytes()), "era": 1}
        link = entered.client.post("/solitaire/photos", data=form).location
        return str(store.get(re.split("[/?#]", link)[2]).state)

    assert "artwork" in causes()
    entered.learn()
    assert "artwork" not in causes()
