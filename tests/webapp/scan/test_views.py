"""A scan's requests, as the viewfinder sends them."""

import io

import pytest

from scorer.table.standings import standings_of
from webapp.scan.scans import OpenScans


@pytest.fixture
def jpeg(samples):
    return (samples / "kingdom.jpg").read_bytes()


@pytest.fixture
def send(client, jpeg):
    def frame(number, answered, data=jpeg, **headers):
        form = {"scan": "a", "frame": number, "answered": answered}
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
    assert state["guidance"] == "C’est bon. D’autres royaumes ?"
    assert state["keep"] == state["best"] == [1]
    if is_restarted:
        app.extensions["scans"] = OpenScans()
    form = {"scan": "a", "everyone": "1", "photo": (io.BytesIO(jpeg), "1.jpg")}
    link = client.post("/scan/end", data=form).location
    with app.test_request_context():
        table = store.get(link.split("?")[0].rpartition("/")[2]).state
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
