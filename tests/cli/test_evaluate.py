import json
import sys
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def truth_file(samples, write):
    """Write a truth file whose lines each change the first sample's."""
    true = json.loads((samples / "pictures.jsonl").read_text().splitlines()[0])
    true["photo"] = str(samples / true["photo"])
    true["kingdoms"][0].setdefault("corners", [(100, 100), (600, 100), (600, 600), (100, 600)])

    def written(*changes):
        lines = "\n".join(json.dumps(true | change) for change in changes)
        return write("truth.jsonl", lines.encode())

    return written


def test_figures_kinds_and_failures(run, run_json, truth_file, tmp_path):
    wrong = {"kingdoms": [{"score": 999}], "judge": "score", "kind": "wrong"}
    path = truth_file({"kind": "right"}, wrong)
    (report,) = run_json("evaluate", path, "--save-failures", "failed")
    (failure,) = report["failures"]
    assert (report["photos"], report["exact"]) == (2, 1)
    assert report["silent_errors"] == (not failure["flagged"])
    assert {kind: row["exact"] for kind, row in report["by_kind"].items()} == {
        "right": 1,
        "wrong": 0,
    }
    assert report["time_ratio"] == report["mean_seconds"] / report["mean_imread_seconds"]
    assert len(list((tmp_path / "failed").iterdir())) == 1
    text = run("evaluate", path).stdout
    assert "1 of 2 (50.0%)" in text
    assert failure["photo"] in text
    assert "points for 999" in text


def test_the_matrix_comes_as_json_text_and_a_picture(run, run_json, truth_file, tmp_path):
    (report,) = run_json("evaluate", truth_file({}), "--matrix", "out/matrix.png")
    labels, matrix = report["confusion"]["labels"], report["confusion"]["matrix"]
    assert sum(map(sum, matrix)) == report["squares"]
    assert sum(matrix[n][n] for n in range(len(labels))) == report["right_squares"]
    assert report["by_face"]["F0"]["squares"] == 6
    with Image.open(tmp_path / "out/matrix.png") as picture:
        assert picture.width > picture.height > 40 * len(labels)
    rows = [line.split() for line in run("evaluate", truth_file({})).stdout.splitlines()]
    assert [*labels, "Precision", "Recall"] in rows


def test_the_matrix_never_replaces_a_photo(run, truth_file, write):
    photo = write("a.png", b"a photo")
    assert run("evaluate", truth_file({"photo": "a.png"}), "--matrix", "a.png").exit_code == 2
    assert photo.read_bytes() == b"a photo"


def test_a_written_set_measures_as_its_copies_do(run_json, truth_file):
    flags = truth_file({}), "--covered", "--kind", "paper", "--kind", "coin", "--total", 3
    assert run_json("evaluate", *flags, "--write", "set")[0]["written"] == 3
    (direct,), (written,) = run_json("evaluate", *flags), run_json("evaluate", "set/truth.jsonl")
    assert {kind: row["photos"] for kind, row in written["by_kind"].items()} == {
        "paper": 2,
        "coin": 1,
    }
    for figure in ("exact", "flagged", "right_squares", "castles"):
        assert written[figure] == direct[figure]


def test_several_photos_are_judged_as_one_game(run_json, truth_file, samples):
    lines = (samples / "pictures.jsonl").read_text().splitlines()
    first, second = map(json.loads, lines[:2])
    views = [str(samples / second["photo"]), str(samples / first["photo"])]
    game = {"other_views": views, "kingdoms": first["kingdoms"] + second["kingdoms"]}
    (report,) = run_json("evaluate", truth_file(game))
    assert (report["exact_kingdoms"], report["counted_twice"], report["exact"]) == (2, 0, 1)


def test_a_table_needs_different_kingdoms(run_json, truth_file):
    (report,) = run_json("evaluate", truth_file({}, {}), "--seated", "--total", 1, status=1)
    assert "fewer than 2 different kingdoms" in report["warnings"][0]


@pytest.mark.parametrize("change", [{"photo": "gone.jpg"}, {"other_views": ["gone.jpg"]}])
def test_a_missing_photo_is_not_counted_as_rightly_refused(run_json, truth_file, change):
    (report,) = run_json("evaluate", truth_file(change | {"kingdoms": []}), status=1)
    assert report["photos"] == 0
    assert "was not measured" in report["warnings"][0]
    assert "gone.jpg" in report["warnings"][0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("--stress", "warm"),
        ("--joined", "one-table"),
        ("--cut-off", "whole-row"),
        ("--limits", "tilt-30"),
        ("--covered", "coin"),
        ("--edges", "blue-cloth"),
    ],
)
def test_copies_are_reported_by_kind(run_json, truth_file, mode, kind):
    path = truth_file({"kind": "a"}, {"kind": "b"})
    (report,) = run_json("evaluate", path, mode, "--kind", kind, "--copies", 1)
    assert {name: row["photos"] for name, row in report["by_kind"].items()} == {kind: 2}


@pytest.mark.parametrize(
    "flags",
    [
        ["--stress", "--joined"],
        ["--copies", 3],
        ["--matrix", "matrix.txt"],
        ["--write", "set"],
        ["--symbols", "."],
        ["--stress", "--kind", "rain"],
        ["--seated", "--copies", 1, "--total", 1],
        ["--covered", "--write", "."],
    ],
)
def test_a_wrong_call_exits_with_2(run, truth_file, flags):
    assert run("evaluate", truth_file({}), *flags).exit_code == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"{", "Line 2 is not a truth line"),
        (b'{"photo": "a.jpg"}', "Line 2 lacks 'kingdoms'"),
        (b'{"photo": "a.jpg", "kingdoms": [{"grid": ["C X1"]}]}', "'X1' is not a square"),
        (b'{"photo": "a.jpg", "kingdoms": [{"grid": ["C"], "castle": "red"}]}', "got 'red'"),
        (b'{"photo": "a.jpg", "kingdoms": [], "other_views": "b.jpg"}', "a list of photos"),
    ],
)
def test_a_bad_truth_file_gets_its_line(run_json, write, line, message):
    (report,) = run_json("evaluate", write("truth.jsonl", b"\n" + line), status=1)
    assert message in report["error"]["message"]


benchmarks = pytest.mark.skipif(sys.platform == "win32", reason="It needs Linux or macOS.")


@pytest.fixture
def one_run(monkeypatch):
    for name in ("_COLD_RUNS", "_WARM_RUNS", "_TABLES"):
        monkeypatch.setattr(f"scorer.measure.speed.benchmark.{name}", 1)


@benchmarks
@pytest.mark.slow
def test_the_benchmark_gives_every_row_a_baseline(run_json, truth_file, one_run):
    rows = run_json("benchmark", truth_file({}), "--batch", 10)
    assert len(rows) == 6
    assert all(row["ratio"] == row["value"] / row["baseline_value"] > 0 for row in rows)
    megabytes = {row["measure"]: row["value"] for row in rows}
    assert megabytes["Peak memory, 16 megapixels"] < 250
    assert megabytes["Peak memory, 200 megapixels"] < 400


@benchmarks
@pytest.mark.slow
def test_a_table_of_four_is_set_against_one_kingdom(run_json, shared_data, one_run):
    truth = shared_data / "photos" / "table.jsonl"
    time, memory, found = run_json("benchmark", truth, "--part", "table")
    assert time["baseline"] == memory["baseline"] == "one kingdom"
    assert memory["value"] < 250
    assert found["value"] == 4


@benchmarks
@pytest.mark.slow
def test_another_checkout_runs_with_its_own_code_and_weights(
    run_json, truth_file, write, tmp_path, one_run
):
    log = tmp_path / "log.txt"
    code = f"def score_photo(_):\n    open({str(log)!r}, 'a').write(weights.NAME)"
    write("old/scorer/__init__.py", f"from scorer import weights\n{code}".encode())
    write("old/scorer/__main__.py", b"import scorer; scorer.score_photo(None)")
    write("old/models/weights/__init__.py", b"NAME = 'old '")
    rows = run_json("benchmark", truth_file({}), "--against", "old")
    assert [row["baseline"] for row in rows] == ["old", "old"]
    assert log.read_text().split() == ["old"] * 3


@benchmarks
def test_a_folder_that_is_no_checkout_is_refused(run, truth_file):
    result = run("benchmark", truth_file({}), "--against", ".")
    assert result.exit_code == 2
    assert "checkout" in result.stderr


def test_a_folder_is_measured_against_the_corrections_beside_its_photos(run_json, samples, write):
    true = json.loads((samples / "pictures.jsonl").read_text().splitlines()[0])
    grid = "\n".join(true["kingdoms"][0]["grid"])
    for name, text in (("right", grid), ("wrong", grid.replace("F0", "F1", 1))):
        folder = write(f"{name}.jpg", (samples / true["photo"]).read_bytes())
        write(f"{name}.txt", text.encode())
    (report,) = run_json("evaluate", Path(folder).parent)
    assert (report["photos"], report["exact"]) == (2, 1)
    assert [one["photo"] for one in report["failures"]] == ["wrong.jpg"]
