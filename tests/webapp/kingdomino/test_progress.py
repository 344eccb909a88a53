"""A game that goes on, as the page shows it."""

import random
import re

import pytest

from scorer.inputs.found import found_in
from scorer.table import arrivals, settings
from scorer.table.places import Picture
from scorer.table.sightings import ReadPhoto
from scorer.vision.decode.photo import open_photo
from tests.table.tables import totals
from tests.table.test_progress import BLUE, PINK
from tests.webapp.people.test_views import records
from tests.webapp.playing import restore, text_of
from tests.webapp.readings import seen


def at_stage(stage):
    return seen(BLUE[stage]), seen(PINK[stage], "pink")


@pytest.fixture
def game(new_game):
    """Ann and Bo, with two dominoes each."""
    game = new_game(*at_stage(0), may_go_on=True)
    game.page()
    for seat, name in enumerate(("Ann", "Bo")):
        game.rename(name, seat)
    return game


def test_the_middle_of_a_game_has_a_leader_no_count_up_and_no_record(client, game):
    assert "Bo leads so far Still playing: 5 rounds left." in game.text()
    assert '<dialog class="count-up"' not in game.page().text
    assert records(client) == {}
    assert "Still playing" in text_of(client.get("/history"))
    game.post("finished", state="on")
    assert records(client) == {"Bo": (1, 1), "Ann": (1, 0)}
    game.undo()
    assert records(client) == {}


def test_the_last_photo_ends_it_and_shows_how_the_lead_changed(app, client, game):
    for stage in (1, 2):
        game.photograph(*at_stage(stage))
    assert game.ranking() == [("Ann", 24), ("Bo", 17)]
    assert re.search("Ann wins .* How the lead changed Bo → Ann", game.text())
    restore(other := app.test_client(), client.get("/backup").data)
    assert records(other) == records(client) == {"Ann": (1, 1), "Bo": (1, 0)}
    game.undo()
    assert game.ranking() == [("Ann", 12), ("Bo", 10)]


def test_a_kingdom_that_was_left_behind_is_named_in_the_question(game):
    game.photograph(at_stage(2)[0])
    assert "Have you finished the game? A newer photo may be needed for Bo." in game.text()
    game.post("finished", state="off")
    assert "Have you finished" not in game.text()


def test_a_rematch_may_be_unfinished_too(game):
    game.post("finished", state="on")
    game.rematch()
    game.photograph(*at_stage(1))
    assert "Still playing" in game.text()


def test_what_is_left_is_told_only_on_request_and_while_the_game_goes_on(new_game):
    game = new_game(seen("C F1 W0"), seen("C L0 L0", "pink"), may_go_on=True)
    assert "Not seen yet" not in game.text()
    asked = {"sheet": "advice", "domino": "F0 F0"}
    text = game.text(**asked, whose=game.player().id)
    assert "It adds at most 2 points now. Harmony is still possible." in text
    assert "Forest: 5 crowns" in text
    assert "It adds at most 0 points" in game.text(**asked, whose=game.player(1).id)
    assert "Tap a domino" in game.text(sheet="advice", domino="M9 <b>", whose="nobody")
    game.post("finished", state="on")
    assert "What is left?" not in game.text(**asked)


@pytest.mark.slow
def test_real_photos_of_a_growing_kingdom_end_as_one_player_in_any_order(shared_data):
    photos = []
    for path in sorted((shared_data / "photos/table").glob("mat-0[1-5].jpg")):
        found = found_in(open_photo(path.read_bytes()), path.name)
        photos.append(ReadPhoto(Picture(path.name, (400, 300)), found))
    assert len(photos) == 5
    for order in (photos, photos[::-1], random.Random(0).sample(photos, 5)):
        table = settings.first_table()
        for one in order:
            table = arrivals.receive(table, [one]).table
        assert (len(table.seats), [*totals(table).values()]) == (1, [24])
