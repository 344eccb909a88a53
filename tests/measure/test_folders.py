import json
import zipfile

import pytest

from scorer import ScorerError
from scorer.inputs.found import unchecked_mark
from scorer.measure.folders import load_labelled
from tests.kingdoms import typed


def write_report(path, photo="photo-1.jpg", **fields):
    line = {"photo": photo, "kingdoms": [{"grid": ["C L1 L0"]}]} | fields
    with zipfile.ZipFile(path, "w") as report:
        report.writestr("truth.jsonl", json.dumps(line))
        report.writestr("photo-1.jpg", b"pixels")


def test_a_folder_gives_its_reports_and_its_photos_with_checked_corrections(tmp_path):
    (tmp_path / "more").mkdir()
    files = {
        "one.txt": "C W1 W0",
        "more/table.1.txt": "# Castle: pink\nC F1 F1",
        "more/table.2.scored.txt": "C M2+giant M2",
        "unchecked.scored.txt": f"# {unchecked_mark(typed('C W0 W0'))}\nC W0 W0",
        "no photo.txt": "C W0 W0",
    }
    for name in ("one", "more/table", "unchecked", "unlabelled"):
        files[f"{name}.jpg"] = "pixels"
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    write_report(tmp_path / "more/report.zip")
    truths = {one.name: one for one in load_labelled(tmp_path)}
    assert {name: [k.total for k in one.kingdoms] for name, one in truths.items()} == {
        "one.jpg": [2],
        "more/table.jpg": [4, 8],
        "more/report.zip/photo-1.jpg": [2],
    }
    assert truths["more/table.jpg"].kingdoms[0].castle == "pink"
    assert all(one.path.read_bytes() == b"pixels" for one in truths.values())


def test_what_cannot_be_used_is_refused_by_name(tmp_path):
    with pytest.raises(ScorerError, match="no report"):
        load_labelled(tmp_path)
    report = tmp_path / "sent.zip"
    write_report(report, photo="other.jpg")
    with pytest.raises(ScorerError, match=r"sent\.zip: The report lacks its photo other\.jpg"):
        load_labelled(tmp_path)
    report.write_bytes(report.read_bytes()[:100])
    with pytest.raises(ScorerError, match=r"sent\.zip: The zip is damaged"):
        load_labelled(tmp_path)
    report.unlink()
    (tmp_path / "one.jpg").write_text("pixels")
    (tmp_path / "one.txt").write_text("C W1 X9")
    with pytest.raises(ScorerError, match=r"one\.txt"):
        load_labelled(tmp_path)


def test_a_report_with_nothing_entered_is_no_truth(tmp_path):
    write_report(tmp_path / "empty.zip", kind="reported", kingdoms=[])
    with pytest.raises(ScorerError, match="no report with a kingdom"):
        load_labelled(tmp_path / "empty.zip")
    write_report(tmp_path / "full.zip", kind="reported")
    left_out = []
    assert [one.name for one in load_labelled(tmp_path, left_out.append)] == [
        "full.zip/photo-1.jpg"
    ]
    assert left_out == ["empty.zip/photo-1.jpg"]


def test_a_report_goes_through_the_guard_for_zips(tmp_path):
    with zipfile.ZipFile(tmp_path / "sent.zip", "w", zipfile.ZIP_BZIP2) as report:
        report.writestr("truth.jsonl", "{}")
    with pytest.raises(ScorerError, match="packed in an unusual way"):
        load_labelled(tmp_path / "sent.zip")
