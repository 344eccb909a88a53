import base64
import json
from pathlib import Path

import pytest

import scorer
from scorer.notation.grids import parse_kingdom
from scorer.rules.legality import same_kingdom
from scorer.teaching.files import box_file, open_box

VERSION_1 = Path(__file__).with_name("version-1.box")
"""Taught from the `lesson` of the fixture `origins`. Never write it again."""
STORED = json.loads(VERSION_1.read_bytes())
NOT_NUMBERS = base64.b64encode(b"\xff" * len(base64.b64decode(STORED["weights"]))).decode()


def test_a_box_of_version_1_reads_as_it_did(origins):
    (read,) = scorer.score_photo(origins / "later/2.jpg", box=VERSION_1).kingdoms
    assert same_kingdom(read.kingdom, parse_kingdom((origins / "later/2.txt").read_text()))


def test_a_box_is_small_and_holds_only_numbers_and_faces(origins):
    data = (origins / "my.box").read_bytes()
    assert len(data) < 200_000
    assert json.loads(data).keys() == {*STORED, "colours"}
    assert box_file(open_box(data)) == data


@pytest.mark.parametrize(
    "change",
    [
        {"format": "other"},
        {"version": 0},
        {"rules": "chess"},
        {"rules": "kingdomino"},
        {"faces": STORED["faces"][1:]},
        {"squares": [], "patterns": ""},
        {"squares": [["W0"], *STORED["squares"][1:]]},
        {"squares": [[], *STORED["squares"][1:]]},
        {"colours": [[0, 0, 0]]},
        {"colours": [[0, 1e9, 0]] * len(STORED["squares"])},
        {"filters": ""},
        {"patterns": STORED["patterns"][:400]},
        {"weights": NOT_NUMBERS},
        {"weights": "not base 64"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_damaged_box_is_refused(change):
    with pytest.raises(scorer.ScorerError, match="not a taught box, or it is damaged"):
        open_box(json.dumps(STORED | change).encode())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\x80\x04K\x01.", "not a taught box"),
        (VERSION_1.read_bytes()[:-9], "damaged"),
        (b'{"more": ' + b"[" * 100_000, "damaged"),
        (b'{"format": "kingdomino-box", "version": 2}', "newer release"),
        (b" " * 1_000_001, "may have 1 MB"),
    ],
    ids=["empty", "pickle", "cut", "deep", "newer", "large"],
)
def test_the_command_names_what_is_wrong_with_a_box(run, write, content, words):
    result = run("score", write("a.txt"), "--box", write("my.box", content))
    assert (result.exit_code, words in result.stderr) == (2, True)
