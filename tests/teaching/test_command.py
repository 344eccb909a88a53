"""`teach` and `--box`, on a made-up box of Origins."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

import scorer
from scorer.notation.grids import parse_kingdom
from scorer.rules.legality import same_kingdom
from scorer.teaching.lessons import lessons_in
from scorer.vision.decode.photo import open_photo


def is_kingdom(grid, typed):
    return same_kingdom(parse_kingdom("\n".join(grid)), parse_kingdom(typed.read_text()))


def test_a_later_game_is_read_by_the_boxs_own_rules(run_json, origins):
    (report,) = run_json("evaluate", origins / "later", "--box", origins / "my.box")
    assert (report["exact_kingdoms"], report["silent_errors"]) == (4, 0)
    assert report["by_face"]["V2"]["recall"] == 1


def test_score_game_tournament_and_pair_take_the_box(run_json, origins, write):
    photo = write("cup/Round 1/Table 1/Ann.jpg", (origins / "later/0.jpg").read_bytes())
    write("cup/Round 1/Table 1/Bo.txt", "C D0 D0")
    flags = "--box", origins / "my.box", "--rules", "origins-totem"
    (kingdom,) = run_json("score", photo, *flags)[0]["kingdoms"]
    assert is_kingdom(kingdom["grid"], origins / "later/0.txt")
    assert "pieces_not_read" in [problem["code"] for problem in kingdom["problems"]]
    assert run_json("game", photo.parent, *flags)[0]["ranking"][0]["grid"] == kingdom["grid"]
    assert json.dumps(kingdom["grid"]) in json.dumps(run_json("tournament", "cup", *flags))
    assert "Ann" in json.dumps(run_json("pair", "cup", *flags)[0]["tables"])


def test_the_library_takes_a_path_or_bytes_for_a_file_or_pixels(origins):
    box, photo, typed = origins / "my.box", origins / "later/1.jpg", origins / "later/1.txt"
    with Image.open(photo) as image:
        assert is_kingdom(scorer.score_photo(image, box=str(box)).kingdoms[0].grid, typed)
    game = scorer.score_game([photo.read_bytes()] * 2, box=box.read_bytes())
    assert [is_kingdom(one.result.grid, typed) for one in game.ranking] == [True]


def test_other_artwork_is_flagged_as_such(origins, samples):
    (kingdom,) = scorer.score_photo(samples / "kingdom.jpg", box=origins / "my.box").kingdoms
    assert "artwork" in kingdom.causes


@pytest.mark.parametrize("call", [("score", "--rules", "kingdomino"), ("solitaire",)])
def test_a_box_reads_no_other_game(run, origins, call):
    result = run(*call, origins / "later/0.jpg", "--box", origins / "my.box")
    assert (result.exit_code, "taught for Origins" in result.stderr) == (2, True)


def test_no_output_replaces_a_box_and_a_box_replaces_only_a_box(run, origins, write):
    box, notes = write("my.box", (origins / "my.box").read_bytes()), write("notes.txt")
    assert run("score", notes, "--box", box, "--output", box).exit_code == 2
    assert run("teach", origins / "lesson", "--output", notes).exit_code == 2
    assert (box.read_bytes(), notes.read_text()) == ((origins / "my.box").read_bytes(), "C W1 F0")


def test_each_bad_lesson_is_named_and_left_out(run, origins, write):
    shutil.copytree(origins / "lesson", "lesson")
    write("lesson/0.txt", "C V3 V3")
    shutil.copy(origins / "later/1.txt", "lesson/1.txt")
    write("lesson/2.jpg", b"no photo")
    result = run("teach", "lesson", "--output", "my.box")
    unbuildable, elsewhere, unreadable = result.stderr.splitlines()
    assert "0.jpg is left out: the dominoes of Origins cannot build it" in unbuildable
    assert "1.jpg is left out: it was not found in the photo" in elsewhere
    assert "2.jpg is left out" in unreadable
    assert (result.exit_code, "from 1 kingdom." in result.stdout) == (1, True)
    assert "It was shown no sure" in result.stdout


def test_with_no_lesson_there_is_no_box(run, origins, write):
    write("lesson/a.jpg", (origins / "lesson/0.jpg").read_bytes())
    write("lesson/a.txt", "C V3 V3")
    result = run("teach", "lesson", "--output", "my.box")
    assert (result.exit_code, Path("my.box").exists()) == (1, False)


def test_corners_are_the_way_out_where_no_squares_are_found(origins, monkeypatch):
    photo = open_photo(origins / "lesson/0.jpg")
    (read,) = scorer.score_photo(origins / "lesson/0.jpg", box=origins / "my.box").kingdoms
    corners = read.corners[[0, 0, -1, -1], [0, -1, -1, 0], range(4)] * photo.size
    kingdom = read.kingdom.turned()
    (found,) = lessons_in(photo, [(kingdom, None)])

    def nothing(photo):
        raise scorer.ScorerError("no_kingdom", "None.")

    monkeypatch.setattr("scorer.teaching.lessons.read_table", nothing)
    unmarked, marked = lessons_in(photo, [(kingdom, None), (kingdom, corners.tolist())])
    assert unmarked is None
    assert abs(marked.crops.mean(axis=(1, 2)) - found.crops.mean(axis=(1, 2))).max() < 15
