import json
import subprocess
import sys

import pytest
from PIL import Image

from scorer.solitaire.inference import photos
from scorer.solitaire.notation import parse_eras
from scorer.vision.review.causes import Cause
from tests.eras import reading_of, sample_game, turned
from tests.photo_forms import saved

EXAMPLE = "era 1/C W1 F0/. W0 F1/era 2/C W1@2 L0@2/. W0 F1"


@pytest.fixture
def photographed(monkeypatch, write):
    """Photos in which the camera sees these readings."""

    def files(*readings):
        upcoming = list(readings)
        monkeypatch.setattr(photos, "read_era", lambda photo, box: upcoming.pop(0))
        return [write(f"{n}.jpg", saved(Image.new("RGB", (64, 64)))) for n in range(len(readings))]

    return files


def test_the_sample_has_its_answer(run, run_json, samples):
    (game,) = run_json("solitaire", samples / "solitaire/game.txt")
    assert json.loads((samples / "solitaire/answer.json").read_text()).items() <= game.items()
    assert (game["error"], game["warnings"], game["needs_review"]) == (None, [], False)
    words = " ".join(run("solitaire", samples / "solitaire/game.txt").stdout.split())
    assert "Era 3: 50 points" in words
    assert "mine 5 4 20" in words
    assert words.endswith("Total: 27 + 44 + 50 + 26 = 147. Verdict: on track.")


@pytest.mark.slow
def test_the_drawn_photos_are_read_and_no_count_is_silently_wrong(run_json, samples):
    (game,) = run_json("solitaire", *sorted(samples.glob("solitaire/era*.jpg")))
    squares = [len(" ".join(table["grid"]).replace(".", "").split()) for table in game["tables"]]
    assert squares == [len(list(table.squares())) for table in sample_game()]
    for points, true, table in zip(game["eras"], [27, 44, 50, 26], game["tables"], strict=True):
        assert points == true or table["doubts"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_two_eras_have_a_running_total_and_no_verdict(run, run_json, write, encoding):
    path = write("game.csv", f"Noël/{EXAMPLE}".replace("/", "\r\n").encode(encoding))
    (game,) = run_json("solitaire", path)
    assert (game["eras"], game["total"], game["verdict"]) == ([4, 2], 6, None)
    assert "Running total after 2 of 4 eras: 4 + 2 = 6." in run("solitaire", path).stdout


def test_an_impossible_game_is_scored_with_a_warning(run_json, write):
    (game,) = run_json("solitaire", write("game.txt", EXAMPLE + "/era 3/C W1 L0@2/. W0 F1"))
    assert (game["eras"], game["needs_review"]) == ([4, 2, 0], True)
    assert game["warnings"] == [
        "Era 3: A square is on a lower layer than in the era before. See row 1, column 2."
    ]


@pytest.mark.slow
def test_photos_ask_and_the_saved_file_takes_the_answers(run_json, photographed, tmp_path):
    tables = [turned(table, era) for era, table in enumerate(sample_game())]
    (game,) = run_json("solitaire", *photographed(*map(reading_of, tables)), "--save", "game.txt")
    doubts = [doubt for table in game["tables"] for doubt in table["doubts"]]
    assert (game["needs_review"], game["eras"][0]) == (True, 27)
    text = (tmp_path / "game.txt").read_text()
    assert text.count(", and may be ") == len(doubts) > 0
    assert [table.lines() for table in parse_eras(text)] == [t["grid"] for t in game["tables"]]
    assert run_json("solitaire", "game.txt")[0]["eras"] == game["eras"]


def test_a_doubtful_photo_asks_for_review(run_json, photographed):
    (game,) = run_json("solitaire", *photographed(reading_of(sample_game()[0], [Cause.CUT_OFF])))
    assert (game["eras"], game["needs_review"]) == ([27], True)
    assert game["warnings"] == [f"Era 1: {Cause.CUT_OFF.message}"]


def test_saving_never_replaces_a_file(run, write):
    path = write("game.txt", EXAMPLE)
    before = path.read_bytes()
    result = run("solitaire", path, "--save", path)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "not saved: File exists" in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "code", "words"),
    [
        ("game.txt", "era 1/C W1 X0", "bad_grid", "game.txt: Line 2: 'X0'"),
        ("game.txt", "", "unreadable", "empty"),
        ("era1.jpg", "not a picture", "unreadable", "era1.jpg: "),
    ],
)
def test_a_bad_file_gets_its_error(run_json, write, name, content, code, words):
    (game,) = run_json("solitaire", write(name, content), status=1)
    assert (game["error"]["code"], game["eras"], game["needs_review"]) == (code, [], True)
    assert words in game["error"]["message"]


@pytest.mark.parametrize(
    "arguments",
    [[], ["a.txt", "b.txt"], ["a.jpg", "b.txt"], ["a.jpg"] * 5, ["a.txt", "--save", "a.jpg"]],
)
def test_a_wrong_call_exits_with_2(run, arguments):
    assert run("solitaire", *arguments).exit_code == 2


def test_a_typed_game_loads_no_numpy(samples):
    command = [sys.executable, "-X", "importtime", "-m", "scorer", "solitaire"]
    done = subprocess.run(
        [*command, samples / "solitaire/game.txt"], capture_output=True, text=True
    )
    assert (done.returncode, "numpy" in done.stderr) == (0, False)
