"""A scan's requests, as the viewfinder sends them."""

import io
import json

import pytest

from scorer.table.standings import standings_of
from webapp.scan.scans import OpenScans


@pytest.fixture
def jpeg(samples):
    return (samples / "kingdom.jpg").read_bytes()


@pytest.fixture
def send(client, jpeg):
    def frame(number, answered, data=jpeg, removed=(), **headers):
        form = {"scan": "a", "frame": number, "answered": answered, "removed": [*removed]}
        photo = {"photo": (io.BytesIO(data), "frame.jpg")}
        return client.post("/scan/frames", data=form | photo, headers=headers)

    return frame


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_scan_ends_in_a_game_with_only_its_best_frame(
    app, client, store, send, jpeg, is_restarted
):
    send(1, 0)
    state = send(2, 1, **{"Accept-Language": "fr"}).json
    (kingdom,) = state["kingdoms"]
    assert (kingdom["total"], kingdom["sure"], len(kingdom["outline"])) == (21, True, 4)
    assert state["guidance"] == "C’est bon. D’autres royaumes\N{NO-BREAK SPACE}?"
    assert state["keep"] == state["best"] == [1]
    if is_restarted:
        app.extensions["scans"] = OpenScans()
    form = {"scan": "a", "everyone": "1", "photo": (io.BytesIO(jpeg), "1.jpg")}
    link = client.post("/scan/end", data=form).location
    with app.test_request_context():
        table = store.get(link.split("#")[0].rpartition("/")[2]).state
        assert [entry.result.total for entry in standings_of(table).entries] == [21]
    assert len(table.pictures) == 1
    assert not table.more_may_come


def test_a_frame_whose_answer_was_lost_is_not_counted_on(send):
    send(1, 0)
    assert send(2, 0).json["best"] == [2]
    assert send(2, 2).status_code == 400


def test_a_frame_that_is_no_picture_is_refused_and_the_scan_goes_on(send):
    assert send(1, 0, b"not a picture").status_code == 422
    assert send(2, 0).json["best"] == [2]


def test_the_button_is_for_kingdomino_alone(client):
    assert "Scan the table" in client.get("/").text
    assert "Scan the table" not in client.get("/solitaire/", follow_redirects=True).text


@pytest.fixture
def table_jpeg(samples):
    return (samples / "whole-table.jpg").read_bytes()


@pytest.fixture
def end(app, client, store, table_jpeg):
    """Call to end the scan with its first frame, for the game's table and its totals."""

    def end_scan(*more, **fields):
        photos = [(io.BytesIO(data), name) for data, name in ((table_jpeg, "1.jpg"), *more)]
        link = client.post("/scan/end", data={"scan": "a", "photo": photos} | fields).location
        with app.test_request_context():
            table = store.get(link.split("#")[0].rpartition("/")[2]).state
            return table, [entry.result.total for entry in standings_of(table).entries]

    return end_scan


@pytest.mark.parametrize("befalls", ["nothing", "a restart", "a lost answer", "no further frame"])
def test_a_removed_kingdom_stays_out_of_the_game(app, send, end, table_jpeg, jpeg, befalls):
    state = send(1, 0, table_jpeg).json
    (removed,) = (one["number"] for one in state["kingdoms"] if one["total"] == 26)
    answered = 1
    if befalls != "no further frame":
        state, answered = send(2, 1, table_jpeg, removed=[removed]).json, 2
        assert sorted(one["total"] for one in state["kingdoms"]) == [20, 22]
        assert state["removed"] == [removed]
    if befalls == "a restart":
        app.extensions["scans"] = OpenScans()
    elif befalls == "a lost answer":
        assert len(send(3, 2, jpeg, removed=[removed]).json["kingdoms"]) == 3
    _, totals = end(answered=answered, removed=removed, middles=json.dumps(state["middles"]))
    assert totals == [22, 20]


def test_a_photo_from_the_viewfinder_joins_what_was_scanned(send, end, table_jpeg, jpeg):
    send(1, 0, table_jpeg)
    assert end((jpeg, "photo"))[1] == [26, 22, 21, 20]


def test_a_photo_that_cannot_be_opened_loses_no_scanned_kingdom(send, end, table_jpeg):
    send(1, 0, table_jpeg)
    table, totals = end((b"not a picture", "photo"))
    assert totals == [26, 22, 20]
    assert table.turned_away


@pytest.mark.parametrize(("name", "middles"), [("1.jpg", '{"1.jpg": [[1]]}'), ("photo", "{}")])
def test_an_end_that_no_viewfinder_sends_is_refused(client, jpeg, name, middles):
    form = {"scan": "a", "middles": middles, "photo": (io.BytesIO(jpeg), name)}
    assert client.post("/scan/end", data=form).status_code == 400
