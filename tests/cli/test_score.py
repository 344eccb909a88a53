import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.photo_forms import jpeg_claiming, saved


def sources(lines):
    return [Path(line["source"]).as_posix() for line in lines]


def test_json_has_the_promised_shape(run_json, write):
    write("a.txt", "w0 w0 . / l1 c f1 / f0 . w0")
    (line,) = run_json("score", "a.txt")
    (kingdom,) = line.pop("kingdoms")
    assert line == {"source": "a.txt", "error": None, "needs_review": False, "warnings": []}
    assert (
        kingdom.items()
        >= {
            "grid": ["W0 W0 .", "L1 C F1", "F0 . W0"],
            "total": 2,
            "bonuses": {},
            "largest_territory": 2,
            "crowns": 2,
            "needs_review": False,
            "doubts": [],
            "warnings": [],
        }.items()
    )
    wheat = {"terrain": "wheat", "size": 2, "crowns": 0, "points": 0, "squares": [[0, 0], [0, 1]]}
    assert (len(kingdom["territories"]), kingdom["territories"][0]) == (5, wheat)


def test_the_typed_samples_have_their_answers(run_json, samples):
    for line in (samples / "typed.jsonl").read_text().splitlines():
        answer = json.loads(line)
        (kingdom,) = run_json("score", samples / answer["file"], *answer["flags"])[0]["kingdoms"]
        assert (kingdom["total"], kingdom["warnings"]) == (answer["total"], [])


def test_text_shows_the_grid_and_its_breakdown(run, samples):
    words = " ".join(run("score", samples / "typed/full.txt", "--harmony").stdout.split())
    for part in ("42 points", "W0 S2 S0 S2 G0", "swamp 4 4 16", "harmony +5", "Total 12 42"):
        assert part in words


def test_a_grid_that_breaks_a_rule_is_scored_with_a_warning(run_json, write):
    (kingdom,) = run_json("score", write("a.txt", "W1 F0"))[0]["kingdoms"]
    assert (kingdom["total"], kingdom["warnings"]) == (1, ["The kingdom has no castle."])


def test_each_bad_file_gets_its_own_error_and_the_rest_are_scored(run, run_json, write):
    write("empty.jpg", b"")
    write("blank.jpg", saved(Image.new("RGB", (640, 480), "white")))
    write("huge.jpg", jpeg_claiming(30000, 30000))
    write("typo.txt", "C X1")
    write("good.txt")
    write("nothing/notes.pdf")
    names = ["gone.jpg", "empty.jpg", "blank.jpg", "huge.jpg", "typo.txt", "nothing", "good.txt"]
    lines = run_json("score", *names, status=1)
    assert sources(lines) == names
    assert [line["error"] and line["error"]["code"] for line in lines] == [
        *("unreadable", "unreadable", "no_kingdom", "too_large", "bad_grid", "unreadable", None)
    ]
    assert [len(line["kingdoms"]) for line in lines] == [0] * 6 + [1]
    review = run("score", *names).stderr.partition("To review:")[2]
    assert [name for name in names if name in review] == names[:-1]


def test_folders_are_walked_in_natural_order_without_stray_files(run_json, write, tmp_path):
    wanted = ["in/2.txt", "in/10.TXT", "in/a/é 1.csv", "in/B.tsv", "in/table9/1.txt"]
    wanted.append("in/table10/1.txt")
    stray = ["in/.DS_Store", "in/._a.jpg", "in/Thumbs.db", "in/~$a.csv", "in/.git/a.txt"]
    for name in wanted + stray:
        write(name)
    if os.name != "nt":
        (tmp_path / "in/a/loop").symlink_to(tmp_path / "in")
    assert sources(run_json("score", "in")) == wanted


@pytest.mark.parametrize("name", ["=1+1.txt", "+a.txt", "-a.txt", "@a.txt", " =a.txt"])
@pytest.mark.parametrize("command", ["score", "game"])
def test_a_name_in_csv_cannot_become_a_formula(run, write, command, name):
    write(name)
    (row,) = csv.DictReader(io.StringIO(run(command, "--format", "csv", "--", name).stdout))
    assert (row["source"], row["total"], row["grid"]) == (f"'{name}", "1", "C W1 F0")
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row.values())


def test_csv_keeps_a_row_for_a_failed_file(run, write):
    write('a, "b".txt')
    output = run("score", 'a, "b".txt', "gone.txt", "--format", "csv").stdout
    rows = [(r["source"], r["total"], r["error"]) for r in csv.DictReader(io.StringIO(output))]
    assert rows == [('a, "b".txt', "1", ""), ("gone.txt", "", "unreadable")]


@pytest.mark.parametrize("command", ["score", "game"])
def test_a_name_stays_text_in_the_terminal(run, write, command):
    write("[red]:cat:\x1b[2J.txt")
    output = run(command, ".").stdout
    assert "[red]:cat:\\x1b[2J.txt" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["a.txt", "--size", "6"],
        ["a.txt", "--format", "xml"],
        ["a.txt", "--jobs", "0"],
        ["a.txt", "--quest", "four-corners"],
        ["a.txt", "--annotate", "a.txt"],
        ["a.txt", "--annotate", "a.txt/out"],
    ],
)
def test_a_wrong_call_exits_with_2(run, write, arguments):
    write("a.txt")
    result = run("score", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_workers_give_the_same_lines_in_the_same_order(run_json, write, samples):
    paths = [samples / "kingdom.jpg", write("bad.txt", "C X1"), samples / "game"]
    alone, together = (run_json("score", *paths, "--jobs", jobs, status=1) for jobs in (1, 2))
    assert len(alone) == 5
    assert together == alone


@pytest.mark.parametrize(
    ("name", "unwanted"),
    [
        ("typed/full.txt", {"cv2", "numpy", "flask"}),
        ("kingdom.jpg", {"flask", "torch", "sklearn", "pillow_heif"}),
    ],
)
def test_scoring_imports_only_what_it_needs(samples, name, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "scorer", "score", samples / name]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "scorer.game.results" in imported
    assert not imported & unwanted


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
@pytest.mark.parametrize("output", ["text", "json", "csv"])
def test_a_name_that_the_terminal_cannot_show_is_still_scored(write, tmp_path, output):
    write(os.fsdecode(b"caf\xe9 \xe7\x8e\x8b.txt"))
    command = [sys.executable, "-m", "scorer", "score", tmp_path, "--format", output]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"W1" in done.stdout


@pytest.mark.parametrize("file", ["solitaire/game.txt", "sheep/field.txt"])
def test_another_games_file_names_its_command(run_json, samples, file):
    (line,) = run_json("score", samples / file, status=1)
    assert line["error"]["code"] == "bad_grid"
    assert f"`kingdomino {file.split('/')[0]}`" in line["error"]["message"]


@pytest.mark.parametrize("name", ["Bob;=2+2;", "Bob; @A1;", 'Bob;"-1', "=1+1"])
def test_no_name_becomes_a_formula_where_excel_splits_at_semicolons(run, write, name):
    printed = run("game", write(f"{name}.txt"), "--excel").stdout
    for separator in ",;":
        cells = [
            cell for row in csv.reader(printed.splitlines(), delimiter=separator) for cell in row
        ]
        assert not [cell for cell in cells if cell.strip('" ').startswith(tuple("=+-@"))]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["score", "game"])
def test_only_csv_for_excel_has_a_byte_order_mark(write, command):
    arguments = [sys.executable, "-m", "scorer", command, write("Zoé.txt")]
    plain = subprocess.check_output(
        [*arguments, "--format", "csv"], env=os.environ | {"PYTHONIOENCODING": "utf-8"}
    )
    for_excel = subprocess.check_output(
        [*arguments, "--excel"], env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert for_excel == b"\xef\xbb\xbf" + plain


def test_a_huge_grid_is_printed_whole_with_its_smallest_territories_summed(run, write):
    row = " ".join(["W1", "F1"] * 75)
    lines = [line.split() for line in run("score", write("wide.txt", row)).stdout.splitlines()]
    assert row.split() in lines
    assert ["50", "more", "50", "50", "50"] in lines
    assert ["Total", "150", "150"] in lines
