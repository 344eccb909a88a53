import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import flash, redirect

from tests.webapp.games.tally import TallyGame
from tests.webapp.playing import text_of
from webapp.app import create_app
from webapp.handling.refusals import Refusal
from webapp.storage import receipts


def key(text):
    return {"Idempotency-Key": text}


@pytest.mark.parametrize("path", ["/kingdomino/by-hand", "/solitaire/typed", "/sheep/tally"])
def test_a_repeat_makes_no_second_game_even_after_a_restart(client, store, tmp_path, path):
    form = {"text": "era 1\nC W1 F0"}
    first = client.post(path, data=form, headers=key("a"))
    restarted = create_app(tmp_path / "data")
    again = restarted.test_client().post(path, data=form, headers=key("a"))
    restarted.extensions["store"].close()
    assert (again.status_code, again.location) == (303, first.location)
    assert len(store.all_games()) == 1
    assert client.post(path, data=form, headers=key("b")).location != first.location


def test_a_late_repeat_neither_redoes_nor_undoes_twice(client):
    tally = TallyGame(client, ("blue", 7))
    for _ in range(2):
        tally.add("pink", 9, key="add")
        tally.undo(key="undo")
    assert tally.entries == [("blue", 7)]


def test_a_repeat_does_not_bring_back_a_deleted_game(client, store):
    link = client.post("/sheep/tally", headers=key("a")).location
    client.post(f"{link}/delete")
    assert client.post("/sheep/tally", headers=key("a")).location == link
    assert store.all_games() == []


def test_the_notices_of_a_lost_answer_are_shown_once(app, client):
    path = f"/g/{TallyGame(client).id}/delete"
    app.test_client().post(path, headers=key("a"))  # Its cookie never reached the phone.
    for _ in range(2):
        client.post(path, headers=key("a"))
    assert text_of(client.get("/history")).count("were deleted") == 1


def test_a_refused_request_saves_nothing_and_is_tried_anew(app, client, store):
    refusals = [Refusal("No.")]

    @app.post("/save")
    def save():
        store.create("kind", {})
        flash("Saved.")
        if refusals:
            raise refusals.pop()
        return "Done."

    assert client.post("/save", headers=key("a")).status_code == 422
    assert store.all_games() == [] and "Saved." not in client.get("/").text
    assert [client.post("/save", headers=key("a")).text for _ in range(2)] == ["Done."] * 2
    assert len(store.all_games()) == 1


def test_twins_that_run_together_make_one_change(app, store):
    both_reading = threading.Barrier(2)

    @app.post("/slow")
    def slow():
        both_reading.wait(timeout=120)
        return redirect(f"/g/{store.create('kind', {}).id}", 303)

    with ThreadPoolExecutor(2) as phones:
        sent = [phones.submit(app.test_client().post, "/slow", headers=key("a")) for _ in range(2)]
    (game,) = store.all_games()
    assert [answer.result().location for answer in sent] == [f"/g/{game.id}"] * 2


def test_there_is_no_change_without_its_receipt(client, store, monkeypatch):
    monkeypatch.setattr(store.receipts, "add", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        client.post("/sheep/tally", headers=key("a"))
    assert store.all_games() == []


def test_only_the_latest_receipts_are_kept(client, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_RECEIPTS", 2)
    tally = TallyGame(client)
    for sheep in (1, 2, 3, 2, 3, 1):
        tally.add("blue", sheep, key=str(sheep))
    assert [sheep for _, sheep in tally.entries] == [1, 2, 3, 1]
