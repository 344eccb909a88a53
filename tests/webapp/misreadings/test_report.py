import io
import json
import zipfile

import pytest

from scorer.measure.folders import load_labelled
from tests.webapp.readings import seen


def saved(game, seat=0):
    return game.client.get(f"/kingdomino/{game.id}/players/{game.player(seat).id}/misreading")


def test_a_report_holds_the_photo_and_every_mended_kingdom_in_it(new_game, tmp_path):
    game = new_game(seen("C F1 F0"), seen("C L0 L0", "pink"))
    game.photograph(seen("C W0 W1", "green"))
    game.rename("Ann")
    game.mend("0,2", "F0", "F1")
    assert "Nothing is sent." in game.text(0, sheet="report")

    response = saved(game)
    assert game.id not in response.headers["Content-Disposition"]
    assert b"Ann" not in zipfile.ZipFile(io.BytesIO(response.data)).read("truth.jsonl")
    (tmp_path / "report.zip").write_bytes(response.data)
    (truth,) = load_labelled(tmp_path / "report.zip")
    photo = game.player().board.seen.picture.photo
    assert truth.path.read_bytes() == game.store.photo(game.id, photo)
    assert [(one.kingdom.lines(), one.total, one.castle) for one in truth.kingdoms] == [
        (["C F1 F1"], 4, "blue"),
        (["C L0 L0"], 0, "pink"),
    ]
    corners = [value for corner in truth.kingdoms[0].corners for value in corner]
    assert corners == pytest.approx([80, 60, 320, 60, 320, 240, 80, 240], abs=1)


def test_a_photo_that_could_not_be_read_is_reported_with_the_kingdom_entered_by_hand(new_game):
    game = new_game()
    game.post("by-hand", instead_of=game.state.unread[0].picture.photo)
    game.act("typed", grid="C W1 W0")
    assert "Report a misreading" in game.text(0)
    line = json.loads(zipfile.ZipFile(io.BytesIO(saved(game).data)).read("truth.jsonl"))
    assert line["kingdoms"] == [{"grid": ["C W1 W0"]}]


def test_a_kingdom_without_a_photo_has_no_report(new_game):
    game = new_game(seen("C F1 F0"))
    game.enter("C W1 W0")
    assert "Report a misreading" not in game.text(1)
    assert saved(game, 1).status_code == 422
