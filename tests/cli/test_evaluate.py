import json
import sys

import pytest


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


def test_a_missing_photo_is_not_counted_as_rightly_refused(run_json, truth_file):
    (report,) = run_json("evaluate", truth_file({"photo": "gone.jpg", "kingdoms": []}), status=1)
    assert report["photos"] == 0
    assert "gone.jpg was not measured" in report["warnings"][0]


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("--stress", "warm"),
        ("--joined", "one-table"),
        ("--cut-off", "whole-row"),
        ("--limits", "tilt-30"),
    ],
)
def test_copies_are_reported_by_kind(run_json, truth_file, mode, kind):
    path = truth_file({"kind": "a"}, {"kind": "b"})
    (report,) = run_json("evaluate", path, mode, "--kind", kind, "--copies", 1)
    assert {name: row["photos"] for name, row in report["by_kind"].items()} == {kind: 2}


@pytest.mark.parametrize(
    "flags", [["--stress", "--joined"], ["--copies", 3], ["--stress", "--kind", "rain"]]
)
def test_a_wrong_call_exits_with_2(run, truth_file, flags):
    assert run("evaluate", truth_file({}), *flags).exit_code == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"{", "Line 2 is not a truth line"),
        (b'{"photo": "a.jpg"}', "Line 2 lacks 'kingdoms'"),
        (b'{"photo": "a.jpg", "kingdoms": [{"grid": ["C X1"]}]}', "'X1' is not a square"),
    ],
)
def test_a_bad_truth_file_gets_its_line(run_json, write, line, message):
    (report,) = run_json("evaluate", write("truth.jsonl", b"\n" + line), status=1)
    assert message in report["error"]["message"]


@pytest.mark.skipif(sys.platform == "win32", reason="The benchmark needs Linux or macOS.")
@pytest.mark.slow
def test_the_benchmark_gives_every_row_a_baseline(run_json, truth_file, monkeypatch):
    monkeypatch.setattr("scorer.measure.benchmark._COLD_RUNS", 1)
    rows = run_json("benchmark", truth_file({}), "--batch", 10)
    assert len(rows) == 6
    assert all(row["ratio"] == row["value"] / row["baseline_value"] > 0 for row in rows)
    megabytes = {row["measure"]: row["value"] for row in rows}
    assert megabytes["Peak memory, 16 megapixels"] < 250
    assert megabytes["Peak memory, 200 megapixels"] < 400
