import json

import pytest


@pytest.fixture
def field(samples):
    return samples / "sheep/field.txt"


def test_the_sample_has_its_answer(run_json, field):
    (game,) = run_json("sheep", field)
    assert game["ranking"] == json.loads(field.with_name("answer.json").read_text())["ranking"]
    assert (game["error"], game["warnings"], game["needs_review"]) == (None, [], False)
    lost, still_open = (one for one in game["pastures"] if one["status"] != "counted")
    assert (lost["colour"], lost["sheep"], lost["wolves"]) == ("pink", 6, [{"col": 3, "row": 2}])
    assert still_open["open_at"] == [{"col": 0, "row": 1, "side": "S"}]


def test_text_explains_each_enclosure_and_the_tiebreak(run, field):
    words = " ".join(run("sheep", field).stdout.split())
    assert "blue 5 2 1 0 counted" in words
    assert "pink 6 2 2 1 lost to the wolf at 3 2" in words
    assert "yellow 3 1 0 1 open at 0 1 (S)" in words
    assert "Blue wins: tied on 5 points, and enclosure number 2 by size decides, 2 to 0." in words


def test_players_and_bonuses(run_json, field):
    flags = ["--players", "Red, yellow,black", "--bonus", "yellow:6", "--bonus", "black:5"]
    (game,) = run_json("sheep", field, *flags)
    ranking = [(one["colour"], one["rank"], one["total"]) for one in game["ranking"]]
    assert ranking == [("yellow", 1, 10), ("pink", 2, 5), ("black", 2, 5)]


def test_a_shared_win_and_a_field_without_pasture(run, write):
    path = write("field.txt", "0 0 village:NESW")
    assert "nobody to rank" in run("sheep", path).stdout
    assert "Nobody has closed" in run("sheep", path, "--players", "blue,pink").stdout
    assert "Blue and pink share the win" in run("sheep", path, "--bonus", "blue:3,pink:3").stdout


@pytest.mark.parametrize(
    ("name", "content", "code", "words"),
    [
        ("field.txt", "0 0 village:NESW/1 0 blue:NESW", "bad_grid", "Line 2: the west side"),
        ("field.txt", "", "unreadable", "empty"),
        ("field.JPG", "anything", "unreadable", "not read from photos"),
    ],
)
def test_a_bad_file_gets_its_error(run_json, write, name, content, code, words):
    (game,) = run_json("sheep", write(name, content), status=1)
    assert (game["error"]["code"], game["ranking"], game["needs_review"]) == (code, [], True)
    assert words in game["error"]["message"]


@pytest.mark.parametrize(
    "flags",
    [
        "--players green",
        "--players blue,",
        "--players pink,red",
        "--bonus blue",
        "--bonus blue:-1",
        "--bonus blue:1,blue:2",
        "--players pink --bonus blue:6",
    ],
)
def test_a_wrong_call_exits_with_2(run, field, flags):
    assert run("sheep", field, *flags.split()).exit_code == 2


def test_a_field_far_beyond_one_box_is_scored_and_listed_in_part(run, write):
    cards = (f"{n % 20} {n // 20} blue:N:1 blue:S:1 village:EW" for n in range(400))
    words = " ".join(run("sheep", write("field.txt", "/".join(cards))).stdout.split())
    assert "112 more" in words
    assert "Provisional: Blue wins with 2 points. Warning: The field has more than" in words
