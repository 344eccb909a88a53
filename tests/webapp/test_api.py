"""The HTTP API's fields. Its photos are tested with the other uploads."""

import errno
import io
from unittest.mock import patch

import pytest
from werkzeug.exceptions import ClientDisconnected

import scorer
from webapp.storage.database import DiskFull

CENTRED = "W0 W1 C F1 F0"


def file(content, name):
    return io.BytesIO(content), name


@pytest.mark.parametrize(
    ("value", "total"), [("1", 14), ("true", 14), ("ON", 14), ("0", 4), ("false", 4), ("", 4)]
)
def test_a_switch_is_taken_from_the_form_and_from_the_query(client, value, total):
    switch, text = {"middle_kingdom": value}, {"text": CENTRED}
    for sent in ({"data": text | switch}, {"data": text, "query_string": switch}):
        answer = client.post("/api/score", **sent).json
        assert (answer["kingdoms"][0]["total"], answer["warnings"]) == (total, [])


def test_every_option_gives_the_librarys_answer(client, samples):
    text, quests = (samples / "typed/full.txt").read_text(), ["megalomania", "four-corners:wheat"]
    answer = client.post(
        "/api/score", data={"text": text, "size": 5, "harmony": 1, "giants": "on", "quest": quests}
    )
    expected = scorer.score_text(text, size=5, harmony=True, giants=True, quests=quests)
    assert answer.json == expected.to_dict()
    assert expected.kingdoms[0].bonuses["harmony"] == 5


@pytest.mark.parametrize("path", ["/api/score", "/api/game"])
@pytest.mark.parametrize(
    "field", [{"size": "6"}, {"size": ["5", "7"]}, {"harmony": "maybe"}, {"quest": "dragons"}]
)
def test_a_bad_value_gets_400_and_is_named(client, path, field):
    answer = client.post(path, data={"text": CENTRED} | field)
    assert (answer.status_code, answer.json["error"]["code"]) == (400, "bad_request")
    assert next(iter(field)) in answer.json["error"]["message"]


def test_another_field_and_a_second_input_are_named_in_warnings(client):
    texts = [file(b"C M3 W0", "a.txt"), file(b"C W1 F0", "b.txt")]
    answer = client.post("/api/score", data={"text": texts, "harmonie": "1"}).json
    assert (answer["source"], answer["needs_review"]) == ("a.txt", False)
    unknown, second = answer["warnings"]
    assert ("'harmonie'" in unknown, "b.txt" in second) == (True, True)


def test_a_game_is_ranked_as_the_library_ranks_it_and_nothing_is_stored(client, store, samples):
    photo = (samples / "kingdom.jpg").read_bytes()
    data = {"photo": [file(photo, "Ann.jpg"), file(photo, "again.jpg")], "text": CENTRED}
    answer = client.post("/api/game", data=data | {"middle_kingdom": "true"}).json
    expected = scorer.score_game([photo, CENTRED], middle_kingdom=True)
    assert [one["total"] for one in answer["ranking"]] == [one.total for one in expected.ranking]
    assert (answer["ranking"][0]["player"], answer["ranking"][0]["sources"]) == (
        *("Ann", ["Ann.jpg", "again.jpg"]),
    )
    assert answer.keys() == expected.to_dict().keys()
    assert store.all_games() == []


def test_a_bad_input_makes_a_game_provisional_and_none_at_all_is_an_error(client):
    answer = client.post("/api/game", data={"photo": file(b"no", "a.jpg"), "text": CENTRED})
    assert (answer.status_code, answer.json["needs_review"]) == (200, True)
    assert answer.json["failed"][0]["source"] == "a.jpg"
    for data, code in (({}, "unreadable"), ({"text": "C X9"}, "bad_grid")):
        answer = client.post("/api/game", data=data)
        assert (answer.status_code, answer.json["error"]["code"]) == (422, code)


def test_a_game_takes_only_so_many_inputs(client):
    assert client.post("/api/game", data={"text": ["C"] * 21}).status_code == 400


@pytest.mark.parametrize("path", ["/api/score", "/api/game"])
@pytest.mark.parametrize(
    ("failure", "status", "code"),
    [
        (DiskFull(), 507, "disk_full"),
        (OSError(errno.ENOSPC, "No space left on device"), 507, "disk_full"),
        (ClientDisconnected(), 400, "bad_request"),
        (MemoryError(), 500, "server_error"),
    ],
)
def test_every_failure_is_json_in_the_shape_of_an_answer(client, path, failure, status, code):
    class FailingBody(io.BytesIO):
        def read(self, *size):
            raise failure

        readinto = read

    with patch("werkzeug.wrappers.request.get_input_stream", return_value=FailingBody()):
        answer = client.post(path, data={"photo": file(b"x", "table.jpg")})
    assert (answer.status_code, answer.json["error"]["code"]) == (status, code)
    assert answer.json.keys() == client.post(path, data={"text": CENTRED}).json.keys()


def test_a_wrong_address_or_method_is_json_too(client):
    wrong_method, wrong_address = client.get("/api/score"), client.post("/api/scores")
    assert (wrong_method.status_code, wrong_address.status_code) == (405, 404)
    assert "POST" in wrong_method.allow
    assert (
        wrong_method.json["error"]["code"] == wrong_address.json["error"]["code"] == "bad_request"
    )


def test_a_game_of_too_many_typed_squares_is_refused(client):
    with patch("webapp.api.MAX_SQUARES", 9):
        replies = [client.post("/api/game", data={"text": [CENTRED] * n}) for n in (1, 2)]
    assert [reply.status_code for reply in replies] == [200, 400]
    assert "9 places in all" in replies[1].json["error"]["message"]


def test_a_game_takes_the_fields_of_a_game_in_progress(client):
    fields = {"text": "C F1 W0", "offer": ["24", "1"], "finished": "on"}
    game = client.post("/api/game", data=fields).json
    assert [fit["gain"] for fit in game["ranking"][0]["advice"]["fits"]] == [3, 0]
    assert (game["finished"], game["warnings"], len(game["unseen"])) == (True, [], 47)
    assert client.post("/api/game", data=fields | {"offer": "99"}).status_code == 400
