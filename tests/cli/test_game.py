import csv
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scorer import Terrain
from scorer.present.palette import TERRAIN_RGB
from scorer.vision import pipeline
from scorer.vision.reading import TableReading
from tests.vision.readings import reading


def test_the_sample_game_is_decided_by_the_largest_territory(run, run_json, samples):
    (game,) = run_json("game", samples / "game")
    ranking = [(Path(one["source"]).stem, one["rank"], one["total"]) for one in game["ranking"]]
    assert ranking == [("pink", 1, 29), ("green", 2, 29), ("blue", 3, 16)]
    assert game["decided_by"] == "largest_territory"
    assert (game["error"], game["warnings"], game["needs_review"]) == (None, [], False)
    verdict = "pink.txt wins: tied on 29 points, with the largest territory, 6 to 5."
    assert verdict in run("game", samples / "game").stdout


def test_a_shared_place_shares_its_rank(run_json, write):
    files = [write("a.txt", "C W0 W0"), write("b.txt", "C W1 F0"), write("c.txt", "C L1 F0")]
    (game,) = run_json("game", *files)
    assert ([one["rank"] for one in game["ranking"]], game["decided_by"]) == ([1, 1, 3], "shared")


def test_one_wide_kingdom_makes_the_whole_game_a_duel(run_json, samples):
    files = [samples / "typed/full.txt", samples / "typed/duel.csv", "--harmony"]
    assert [line["kingdoms"][0]["total"] for line in run_json("score", *files)] == [42, 43]
    assert [one["total"] for one in run_json("game", *files)[0]["ranking"]] == [43, 37]


def test_among_three_the_wide_kingdom_asks_for_review_and_changes_no_other(run, run_json, samples):
    full, wide = samples / "typed/full.txt", samples / "typed/duel.csv"
    (game,) = run_json("game", full, full, wide, "--harmony")
    outcome = [(one["total"], one["needs_review"]) for one in game["ranking"]]
    assert (outcome, game["needs_review"]) == ([(43, True), (42, False), (42, False)], True)
    assert "duel.csv: too big" in run("game", full, full, wide).stderr


def test_kingdoms_from_two_boxes_are_ranked_with_a_warning(run_json, write):
    write("a.txt", "C M3 W0")
    write("b.txt", "C W0 M3")
    (game,) = run_json("game", "a.txt", "b.txt")
    assert game["warnings"] == [
        "One box could not build all these kingdoms together. See a.txt, b.txt."
    ]
    assert not game["needs_review"]


def test_a_failed_kingdom_makes_the_winner_provisional(run, run_json, write):
    write("a.txt")
    (game,) = run_json("game", "a.txt", "gone.jpg", status=1)
    assert (game["needs_review"], len(game["ranking"])) == (True, 1)
    assert game["failed"][0]["source"] == "gone.jpg"
    assert "Provisional: a.txt wins" in run("game", "a.txt", "gone.jpg").stdout


def test_a_game_without_kingdoms_has_an_error(run_json):
    (game,) = run_json("game", "gone.jpg", status=1)
    assert (game["error"]["code"], game["ranking"], game["decided_by"]) == ("unreadable", [], None)


def test_per_folder_ranks_each_table_by_itself(run, write):
    write("cup/table10/a.txt", "C M3 W0")
    write("cup/table2/a.txt", "C W1 F0")
    write("cup/table2/b/a.txt", "C W0 W0")
    write("cup/table2/c.txt", "C M3 W0")
    output = run("game", "cup", "--per-folder", "--format", "csv").stdout
    rows = csv.DictReader(io.StringIO(output))
    assert [(Path(row["game"]).name, row["rank"], row["total"]) for row in rows] == [
        ("table2", "1", "3"),
        ("table2", "2", "1"),
        ("b", "1", "0"),
        ("table10", "1", "3"),
    ]


def test_the_kingdoms_of_one_photo_are_the_players(run_json, samples):
    (scored,) = run_json("score", samples / "whole-table.jpg")
    (game,) = run_json("game", samples / "whole-table.jpg")
    totals = sorted((kingdom["total"] for kingdom in scored["kingdoms"]), reverse=True)
    assert len(totals) > 1
    assert [one["total"] for one in game["ranking"]] == totals


@pytest.fixture
def begun(write, samples, monkeypatch):
    """A photo that is read as a kingdom of three dominoes."""
    seen = TableReading((reading(". . F0 .", "L0 F1 F0 .", ". C F1 W0"),))
    monkeypatch.setattr(pipeline, "read_table", lambda photo: seen)
    return write("cup/R/Ana.jpg", (samples / "kingdom.jpg").read_bytes())


def test_a_game_in_progress_has_a_leader_and_no_winner(run, run_json, begun):
    (game,) = run_json("game", begun)
    assert (game["finished"], game["rounds_left"], game["winner_certain"]) == (False, 9, False)
    text = run("game", begun).stdout
    assert "leads with 8 points. The game is still being played, with 9 rounds left." in text
    assert run("game", begun, "--format", "csv").stdout.endswith(",false,false\n")
    (game,) = run_json("game", begun, "--finished")
    assert (game["finished"], game["rounds_left"], game["winner_certain"]) == (True, 0, True)


def test_a_table_in_progress_keeps_a_tournament_provisional(run_json, write, begun):
    write("cup/R/Bo.txt")
    (result,) = run_json("tournament", "cup")
    assert (result["needs_review"], "still being played" in result["warnings"][0]) == (True, True)
    assert not run_json("tournament", "cup", "--finished")[0]["needs_review"]


def test_advice_is_told_and_drawn(run, begun):
    result = run("game", begun, "--offer", 24, "--annotate", "out", "--report", "r.html")
    for text in (result.stdout, Path("r.html").read_text("utf-8")):
        assert "F1 W0 adds 7, with F1 " in text
        assert "Not seen yet (45): W0 W0 ×2, F0 F0 ×3" in text
    with Image.open("out/Ana.advice.scored.jpg") as picture:
        forest = np.abs(np.asarray(picture, int) - TERRAIN_RGB[Terrain.FOREST]).sum(axis=2) < 20
    assert forest.sum() > 1000
    refused = run("game", begun, "--offer", 49)
    assert (refused.exit_code, "--offer: No domino" in refused.stderr) == (2, True)
