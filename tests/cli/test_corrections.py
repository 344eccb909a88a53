"""Typed files beside photos, and the other files that a game's folder holds."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import scorer
from scorer.notation.grids import parse_kingdom
from scorer.vision import pipeline
from scorer.vision.reading import LeftOut


@pytest.fixture(scope="module")
def read(samples):
    return scorer.score_photo(samples / "kingdom.jpg").kingdoms[0]


@pytest.fixture
def table(write, samples):
    write("table/Bo.txt")
    return write("table/Alice.jpg", (samples / "kingdom.jpg").read_bytes()).parent


def without_crowns(grid):
    return "/".join(grid).translate(str.maketrans("123", "000"))


def players(game):
    return {one["player"]: (one["total"], one["mended"]) for one in game["ranking"]}


@pytest.mark.parametrize("name", ["Alice.txt", "Alice.scored.txt", "alice.CSV", "Alice.scored.tsv"])
def test_a_typed_file_beside_its_photo_counts_instead(run_json, write, table, read, name):
    write(f"table/{name}", without_crowns(read.grid))
    (game,) = run_json("game", "table")
    assert players(game) == {"Bo": (1, False), "Alice": (0, True)}
    alice = game["ranking"][1]
    assert (Path(alice["source"]).name, Path(alice["correction"]).name) == ("Alice.jpg", name)
    assert (alice["castle_colour"], game["needs_review"]) == (read.castle_colour, False)


@pytest.mark.parametrize("given", [["Alice.jpg"], ["Alice.txt", "Alice.jpg"]])
def test_it_counts_once_whether_or_not_it_is_named(run_json, write, table, given):
    write("table/Alice.txt", "C M3 W0")
    paths = [f"table/{name}" for name in given]
    (game,) = run_json("game", *paths)
    assert players(game) == {"Alice": (3, True)}
    assert scorer.score_game(paths).to_dict() == game


def test_without_the_photo_it_still_counts_and_keeps_its_castle(run_json, table, read):
    run_json("game", "table", "--annotate", "table", "--harmony")
    (table / "Alice.jpg").unlink()
    (game,) = run_json("game", "table")
    assert players(game) == {"Alice": (read.total, False), "Bo": (1, False)}
    assert game["ranking"][0]["castle_colour"] == read.castle_colour is not None


def test_a_written_reading_names_the_flags_that_give_its_total(run_json, table):
    run_json("score", table / "Alice.jpg", "--annotate", "out", "--quest", "local-business:forest")
    text = Path("out/Alice.scored.txt").read_text(encoding="utf-8")
    total, flags = text.partition("# Total: ")[2].splitlines()[0].split(", with ")
    assert flags == "--size 5 --quest local-business:forest"
    assert run_json("score", "out", *flags.split())[0]["kingdoms"][0]["total"] == int(total)


def test_a_second_annotation_is_no_second_player_but_a_namesake_is(run_json, write, table, read):
    for _ in range(2):
        run_json("score", "table", "--annotate", "table")
    write("table/Alice-3.scored.txt", "C M3 W0")
    (game,) = run_json("game", "table")
    assert players(game) == {"Alice": (read.total, True), "Alice-3": (3, False), "Bo": (1, False)}


@pytest.mark.parametrize("command", ["score", "game", "tournament"])
def test_a_spreadsheet_in_a_folder_is_named(run, write, command):
    write("cup/R/Bo.txt")
    write("cup/R/Cy.xlsx", b"PK")
    result = run(command, "cup")
    assert (result.exit_code, "Cy.xlsx. To score one, save it as CSV" in result.stderr) == (0, True)


def test_it_stands_in_for_a_photo_that_cannot_be_read(run_json, write):
    write("table/Alice.jpg", b"cut short")
    write("table/Alice.txt")
    (game,) = run_json("game", "table")
    assert (players(game), game["needs_review"]) == ({"Alice": (1, True)}, False)


def test_a_correction_with_a_typo_is_an_error_and_loses_nobody(run_json, write, table, read):
    write("table/Alice.txt", "C W1 X0")
    (game,) = run_json("game", "table", status=1)
    assert (players(game)["Alice"], game["needs_review"]) == ((read.total, False), True)
    assert game["failed"][0]["error"]["code"] == "bad_grid"


def test_two_corrections_that_differ_count_once_and_ask_for_review(run_json, write, table, read):
    write("table/Alice.scored.txt", "/".join(read.grid))
    write("table/Alice.txt", without_crowns(read.grid))
    (game,) = run_json("game", "table")
    assert (players(game), game["needs_review"]) == ({"Bo": (1, False), "Alice": (0, True)}, True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["all.2.scored.txt", "all.txt"])
def test_mending_one_kingdom_of_a_table_keeps_the_others(run_json, write, samples, name):
    photo = write("all.jpg", (samples / "whole-table.jpg").read_bytes())
    first, second, third = scorer.score_photo(photo).kingdoms
    write(name, without_crowns(second.grid))
    (game,) = run_json("game", photo)
    found = sorted((one["kingdom"], one["total"], one["mended"]) for one in game["ranking"])
    assert found == [(1, first.total, False), (2, 0, True), (3, third.total, False)]


def test_a_grid_like_none_of_a_tables_kingdoms_replaces_nobody(run_json, write, samples):
    photo = write("all.jpg", (samples / "whole-table.jpg").read_bytes())
    write("all.txt", "C M3 W0 M2 S0 M2 S0")
    (game,) = run_json("game", photo)
    assert (len(game["ranking"]), game["needs_review"]) == (4, True)
    assert any("name it all.4.txt" in warning for warning in game["warnings"])


@pytest.mark.parametrize("check", [("# Unchecked", "# Checked"), (" C ", " . ")])
def test_annotating_in_place_answers_no_doubt_until_somebody_looks(
    run_json, table, monkeypatch, check
):
    read_table = pipeline.read_table
    left_out = (LeftOut.around(np.array([(0, 0), (0.05, 0.05)]), needs_review=True),)
    monkeypatch.setattr(pipeline, "read_table", lambda p: replace(read_table(p), left_out=left_out))
    first = run_json("game", "table", "--annotate", "table")
    assert first[0]["needs_review"]
    assert run_json("game", "table") == first
    reading = table / "Alice.scored.txt"
    reading.write_text(reading.read_text("utf-8").replace(*check), "utf-8")
    (game,) = run_json("game", "table")
    assert (players(game)["Alice"][1], game["needs_review"]) == (True, False)


def test_a_further_number_adds_a_player_that_the_camera_missed(run_json, write, table, read):
    write("table/Alice.2.txt", "C M3 W0")
    (game,) = run_json("game", "table/Alice.jpg")
    assert [one["total"] for one in game["ranking"]] == [read.total, 3]


def test_two_photos_of_one_kingdom_are_one_entry_and_one_correction_mends_it(
    run_json, write, table, read
):
    write("table/again.jpg", (table / "Alice.jpg").read_bytes())
    (game,) = run_json("game", "table", "--annotate", "out")
    assert [Path(one).name for one in game["ranking"][0]["sources"]] == ["again.jpg", "Alice.jpg"]
    assert [path.name for path in Path("out").glob("*.txt")] == ["again.scored.txt"]
    write("table/Alice.txt", without_crowns(read.grid))
    assert [one["total"] for one in run_json("game", "table")[0]["ranking"]] == [1, 0]


def test_correcting_a_photo_that_was_anothers_keeps_that_player(run_json, write, table, read):
    write("table/Cy.jpg", (table / "Alice.jpg").read_bytes())
    write("table/Cy.txt", "C M3 W0 M2 S0")
    (game,) = run_json("game", "table")
    assert players(game) == {"Alice": (read.total, False), "Cy": (5, True), "Bo": (1, False)}


def test_a_correction_typed_from_another_side_still_lies_on_its_photo(write, table, read):
    turned = parse_kingdom("\n".join(read.grid)).turned()
    write("table/Alice.txt", "/".join(turned.lines()))
    mended = scorer.score_game([table / "Alice.jpg"]).ranking[0].result
    assert mended.misread == {}
    # The kingdom's bottom left corner has become its top left.
    assert (mended.corners[0, 0, 0] == read.corners[-1, 0, 3]).all()


def test_annotations_kept_in_the_games_folder_are_not_players(run, run_json, table):
    first = run_json("game", "table", "--annotate", "table/out")
    assert run_json("game", "table") == first
    assert "Alice.scored.txt" in run("game", "table").stderr


def test_score_says_which_readings_it_passed_over(run, write):
    write("in/a.txt")
    write("in/b.scored.txt")
    result = run("score", "in", "--format", "json")
    assert len(result.stdout.splitlines()) == 1
    assert "b.scored.txt" in result.stderr


@pytest.mark.parametrize("text", ["Lunch is at one.", "", "source,kingdom,total/a.jpg,1,5"])
def test_notes_in_the_folder_leave_the_game_final(run_json, write, text):
    write("table/Bo.txt")
    write("table/notes.txt", text)
    (game,) = run_json("game", "table")
    assert (list(players(game)), game["needs_review"], game["failed"]) == (["Bo"], False, [])
    assert "notes.txt holds no kingdom" in game["warnings"][0]


def test_a_grid_with_a_typo_is_not_taken_for_notes(run_json, write):
    write("table/Bo.txt")
    write("table/Cy.txt", "C W1 Q0")
    assert run_json("game", "table", status=1)[0]["needs_review"]


@pytest.mark.parametrize("command", ["score", "game"])
def test_a_batch_does_not_read_its_own_output(write, tmp_path, command):
    write("Bo.txt")
    with (tmp_path / "scores.csv").open("w") as file:
        arguments = [sys.executable, "-m", "scorer", command, tmp_path, "--format", "csv"]
        subprocess.run(arguments, stdout=file, check=True)
    assert "scores.csv" not in (tmp_path / "scores.csv").read_text()


@pytest.mark.parametrize("name", ["Cy.dng", "Cy.xlsx", "Cy.md", "Cy", "Cy.txt", "more/Cy.zip"])
def test_a_file_that_may_be_a_players_leaves_no_certain_winner(run_json, write, name):
    write("table/Ben.txt")
    write(f"table/{name}", b"to follow")
    (game,) = run_json("game", "table")
    assert (list(players(game)), game["winner_certain"]) == (["Ben"], False)
    assert Path(name).name in game["warnings"][0]
    assert scorer.score_game("table").to_dict() == game


def test_clutter_and_earlier_results_leave_the_winner_certain(run, run_json, write):
    write("table/Ben.txt")
    for name in ("Thumbs.db", ".DS_Store", "README.md", "Ben.dng", "IMG_1.AAE"):
        write(f"table/{name}", b"words")
    run("game", "table", "--format", "json", "--output", "table/a.json", "--report", "table/a.html")
    (game,) = run_json("game", "table")
    assert (game["warnings"], game["winner_certain"]) == ([], True)


@pytest.mark.parametrize(
    ("name", "tags"), [("Cy.dng", {}), ("Cy.tif", {254: 1}), ("Cy.jpg", {50706: b"\1\4\0\0"})]
)
def test_a_raw_file_is_refused_with_the_way_to_a_jpeg(run, run_json, tmp_path, name, tags):
    Image.new("RGB", (160, 120)).save(tmp_path / name, "TIFF", tiffinfo=tags)
    (scored,) = run_json("score", name, status=1)
    assert scored["error"]["code"] == "unreadable"
    assert "Export it as a JPEG" in scored["error"]["message"]
    assert "Export it as a JPEG" in run("score", ".").stderr


@pytest.mark.parametrize("folder", ["table", "out"])
def test_a_reading_is_no_truth_until_somebody_has_checked_it(run, run_json, table, folder):
    run_json("score", "table", "--annotate", folder)
    reading = Path(folder, "Alice.scored.txt").replace(table / "Alice.scored.txt")
    refused = run("evaluate", "table")
    assert (refused.exit_code, "Alice.jpg is left out" in refused.stderr) == (1, True)
    reading.write_text(re.sub("# Unchecked.*", "", reading.read_text("utf-8")), "utf-8")
    assert run_json("evaluate", "table")[0]["exact"] == 1
