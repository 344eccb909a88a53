"""Guards the figures of docs/accuracy.md on the real photos."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def evaluate(shared_data):
    def run(name, *flags, folder=shared_data / "photos"):
        truth = folder / f"{name}.jsonl"
        command = [sys.executable, "-m", "scorer", "evaluate", truth, "--format", "json", *flags]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    return run


def test_table_photos(evaluate):
    report = evaluate("table")
    assert (report["photos"], report["exact"], report["silent_errors"]) == (37, 37, 0)
    assert report["flagged"] <= 4


def test_cropped_photos(evaluate):
    report = evaluate("cropped")
    assert report["exact"] >= 57
    assert report["silent_errors"] == 0


def test_other_games_get_no_trusted_score(evaluate):
    assert evaluate("other-games")["flagged"] == 6


def test_cut_off_kingdoms_get_no_trusted_score(evaluate):
    report = evaluate("table", "--cut-off", "--total", "40", "--jobs", "2")
    assert report["flagged"] == report["photos"] == 40


def test_harder_copies(evaluate):
    report = evaluate("table", "--stress", "--total", "110", "--jobs", "2")
    assert report["exact"] >= 0.96 * report["photos"]
    assert report["silent_errors"] == 0


def test_small_squares_are_read_or_flagged(evaluate):
    assert (
        evaluate("table", "--limits", "--kind", "square-25px", "--only", "duel")["silent_errors"]
        == 0
    )


def test_joined_tables(evaluate):
    report = evaluate("table", "--joined", "--copies", "2", "--jobs", "2")
    assert report["exact_kingdoms"] >= 0.9 * report["kingdoms"]
    assert report["silent_errors"] == 0


def test_hard_photos(evaluate):
    report = evaluate("hard")
    assert (report["photos"], report["silent_errors"]) == (9, 0)
    assert report["exact"] >= 6


def test_seated_tables(evaluate):
    report = evaluate("table", "--seated", "--total", "30", "--jobs", "2")
    assert report["exact"] >= 0.9 * report["photos"] > 0
    assert report["silent_errors"] == 0


def test_covered_squares(evaluate):
    report = evaluate("table", "--covered", "--total", "100", "--jobs", "2")
    assert report["exact"] >= report["photos"] / 2 > 0
    assert report["silent_errors"] == 0


def test_a_square_behind_a_wall_is_told_by_its_partner(evaluate, shared_data, tmp_path):
    table = shared_data / "photos" / "table.jsonl"
    arguments = [shared_data, table, tmp_path, "--copies", "60"]
    subprocess.run([sys.executable, "-m", "models.wall_copies", *arguments], check=True)
    report = evaluate("truth", folder=tmp_path)
    assert report["flagged"] <= report["photos"] / 3
    assert report["silent_errors"] == 0
