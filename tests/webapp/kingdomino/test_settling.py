"""The page takes the same way to a ranked game as the command line and the library."""

import json
import re

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

from scorer import score_game, score_photo
from scorer.cli.app import app as command_line
from scorer.table.standings import standings_of
from tests.vision.readings import reading
from tests.webapp.playing import files
from tests.webapp.readings import seen

WIDE = "C W1 W0 W0 W0 W0 W0"
FULL = "W1 W0 W0 W0 W0/F0 F0 F0 F0 F0/L0 L0 C L0 L0/G0 G0 G0 G0 G0/W0 S0 S0 S0 W0"


@pytest.fixture
def game(new_game):
    """Its first kingdom may have the only G1 domino or the G2 one."""
    game = new_game()
    game.camera.use_the_box()
    game.photograph(reading("C G1~G2 W0"), instead_of=game.state.unread[0].picture.photo)
    return game


def test_a_later_photo_settles_a_doubt_and_its_removal_brings_it_back(game):
    assert (game.grid(), game.marked("doubtful")) == ("C G1 W0", ["0,1"])
    game.photograph(reading("F0 F0 C G1 W0"))
    assert (game.grid(), game.marked("doubtful")) == ("C G2 W0", [])
    game.act("remove", 1)
    assert (game.grid(), game.marked("doubtful")) == ("C G1 W0", ["0,1"])


def test_a_doubt_that_a_misreading_settled_comes_back_when_that_is_corrected(game):
    game.photograph(reading("F0 F0 C G1 W0"))
    game.mend("0,3", "G1", "G2", seat=1)
    assert (game.grid(), game.marked("doubtful")) == ("C G1 W0", ["0,1"])
    game.undo()
    assert (game.grid(), game.marked("doubtful")) == ("C G2 W0", [])


def test_confirming_a_reading_that_another_photo_has_changed_is_refused(game):
    stale = game.target()["version"]
    game.photograph(reading("F0 F0 C G1 W0"))
    assert game.act("confirm", version=stale).status_code == 409


@pytest.mark.parametrize("answer", ["square", "confirm"])
def test_a_players_answer_outlasts_a_later_photo(game, answer):
    game.mend("0,1", "G1", "G1") if answer == "square" else game.act("confirm")
    game.photograph(reading("F0 F0 C W0 G1"))
    assert game.grid() == "C G1 W0"


def test_opening_or_mending_a_game_never_settles_it_again(new_game):
    game = new_game(seen("C M3 M3"))
    game.camera.use_the_box()
    game.switch("harmony")
    game.rename("Ann")
    assert game.ranking() == [("Ann", 12)]


def test_one_wide_kingdom_of_three_is_no_duel(new_game):
    game = new_game(seen(FULL), seen(WIDE, "pink"), seen("C L0 L0", "green"))
    game.switch("harmony")
    assert dict(game.ranking())["Blue"] == 10
    assert "leads so far" in game.text()


@pytest.fixture
def a_photo_each(samples, tmp_path):
    """The whole table's kingdoms apart, the first with a patch over one square."""
    paths = []
    with Image.open(samples / "whole-table.jpg") as table:
        for number, kingdom in enumerate(score_photo(samples / "whole-table.jpg").kingdoms):
            corners = kingdom.corners * table.size
            photo = table.copy()
            if number == 0:
                crowned = next(
                    place for place, square in kingdom.kingdom.squares() if square.crowns
                )
                ImageDraw.Draw(photo).polygon(corners[crowned].flatten().tolist(), "grey")
            low, high = corners.min(axis=(0, 1, 2)) - 30, corners.max(axis=(0, 1, 2)) + 30
            paths.append(tmp_path / f"{number}.png")
            photo.crop((*low.clip(0), *high.clip(max=table.size))).save(paths[-1])
    return paths


@pytest.mark.slow
@pytest.mark.parametrize("together", [True, False], ids=["together", "one by one"])
def test_the_page_the_command_line_and_the_library_agree_on_a_game(
    app, client, store, a_photo_each, together
):
    address = "/kingdomino/photos"
    for paths in [a_photo_each] if together else [[path] for path in a_photo_each]:
        sent = client.post(address, data={"photo": files(*(path.read_bytes() for path in paths))})
        game_id = re.split("[/?#]", sent.location)[2]
        address = f"/kingdomino/{game_id}/photos"
    client.post(f"/kingdomino/{game_id}/switch", data={"rule": "middle_kingdom", "state": "on"})
    with app.test_request_context():
        entries = standings_of(store.get(game_id).state).entries
    page = [
        (one.rank, one.score.total, one.kingdom.trimmed().lines(), bool(one.layout.causes))
        for one in entries
    ]

    arguments = ["game", *map(str, a_photo_each), "--middle-kingdom", "--format", "json"]
    printed = json.loads(CliRunner().invoke(command_line, arguments).stdout)
    library = score_game(a_photo_each, middle_kingdom=True).to_dict()

    assert len(page) == 3
    for game in (printed, library):
        fields = ("rank", "total", "grid", "needs_review")
        assert page == [tuple(one[field] for field in fields) for one in game["ranking"]]
    shown = re.findall(r'class="points">(\d+)', client.get(f"/g/{game_id}").text)
    assert shown == [str(one["total_range"][0]) for one in library["ranking"]]
