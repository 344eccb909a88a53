import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from scorer.teaching.keeping import KeptLesson
from tests.webapp.boxes.conftest import boxes_in, open_file
from tests.webapp.playing import SOME_PHOTO, restore, text_of

FILE = (Path(__file__).parents[2] / "teaching/version-1.box").read_bytes()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (SOME_PHOTO, "not a taught box"),
        (FILE[:-200], "not a taught box"),
        (json.dumps(json.loads(FILE) | {"version": 2}).encode(), "newer release"),
        (b" " * 2_000_000, "1 MB"),
    ],
    ids=["empty", "a photo", "cut short", "newer", "huge"],
)
def test_a_bad_file_is_refused_with_its_cause(client, data, words):
    reply = open_file(client, data)
    assert reply.status_code == 422 and words in text_of(reply) and not boxes_in(client)


def test_the_command_lines_file_opens_under_its_name_and_is_nobody_elses(client, app):
    assert "Ann’s" in text_of(open_file(client, FILE))
    assert len(boxes_in(client)) == 1 and not boxes_in(app.test_client())


def test_a_backup_with_an_unsound_box_is_refused(client, app, store):
    open_file(client, FILE)
    with store.editing(boxes_in(client)[0]) as box:
        box.state = replace(box.state, lessons=(KeptLesson("a", "", ["C W0 W0"], b"short"),))
    assert "damaged" in text_of(restore(app.test_client(), client.get("/backup").data))
