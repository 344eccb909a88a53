"""Each question has the answers that its words suggest."""

import csv
import re
from dataclasses import replace

import pytest

from scorer.table.model import Edit
from scorer.vision.review import settle
from scorer.vision.review.causes import Cause
from tests.webapp.kingdomino.test_arrivals import ANNS
from tests.webapp.playing import text_of
from tests.webapp.questions.test_stakes import card
from tests.webapp.readings import at_face_value, seen

BOS = "L0 L0 L1 S0 S1 / G0 G2 C M0 M1 / W1 F0 F0 F1 W0"


@pytest.fixture
def troubled(new_game, monkeypatch):
    """Call with the kind of trouble that every doubtful reading has, and then the readings."""

    def start(detail, *kingdoms):
        def settled(reading):
            return replace(at_face_value(reading), details=(detail,) if reading.causes else ())

        monkeypatch.setattr(settle, "settle", lambda readings, *box: [*map(settled, readings)])
        return new_game(*kingdoms)

    return start


def answers(game):
    return re.findall(r'name="square" value="(.*?)"', card(game))


def test_a_spare_castle_is_dropped_by_a_no_and_the_winner_follows(troubled):
    spare = seen("C M3 M2", "green", causes=[Cause.OUTLINE])
    game = troubled("spare_castle", seen("C W1 W0"), seen("C F1 L0", "pink"), spare)
    assert "Is it a player’s kingdom?" in card(game)
    assert f"{game.player(2).id}/nobodys" in card(game)
    game.act("nobodys", 2)
    assert game.ranking() == [("Blue", 2), ("Pink", 1)]
    assert "Blue wins" in game.text()


def test_a_domino_that_sticks_out_was_played_or_discarded(troubled):
    game = troubled("discard", seen("C W1 W0", doubts={(0, 2): ["."]}, causes=[Cause.OUTLINE]))
    assert "Played or discarded?" in card(game)
    assert (answers(game), "Something else" in card(game)) == (["W0", "."], False)


def test_two_photos_that_differ_are_both_shown(new_game):
    game = new_game(seen(ANNS))
    game.mend("0,0", game.grid().split()[0], "M1")
    game.photograph(seen(ANNS, corners=((0.1, 0.1), (0.7, 0.1), (0.7, 0.7), (0.1, 0.7))))
    with game.store.editing(game.id) as stored:
        stored.state = stored.state.edited(game.player().id, Edit(disputed=("0,0",)))
    assert "Two photos differ" in card(game)
    assert len(set(re.findall(r'<image href="(.*?)"', card(game)))) == 2


def test_no_town_is_offered_in_a_plain_game(new_game):
    game = new_game(seen("C W1 W0", doubts={(0, 1): ["T0", "W0"]}))
    assert answers(game) == ["W1", "W0"]
    assert 'value="T0"' not in game.page(0, square="0,1").text


def test_a_kingdom_lost_in_glare_has_no_total_until_another_photo_shows_it(troubled):
    game = troubled("blinded", seen(ANNS), seen("C W0 M3", "pink", causes=[Cause.GLARE]))
    game.rename("Bo", 1)
    assert "The lamp's reflection hides Bo's kingdom. Move a little" in game.text()
    assert [name for name, _total in game.ranking()] == ["Blue"]
    assert " wins" not in game.text()
    assert "Bo ?" in text_of(game.client.get("/history"))
    rows = csv.DictReader(game.client.get("/history.csv").text.splitlines())
    assert [row["total"] for row in rows if row["player"] == "Bo"] == [""]
    game.photograph(seen(BOS, "pink"), view_of=game.player(1).id)
    assert (len(game.state.seats), game.name(1), game.grid(1)) == (2, "Bo", BOS)
    assert " wins" in game.text()


def test_a_mirrored_photo_of_the_table_counts_each_player_once(new_game):
    def mirrored(grid):
        return " / ".join(" ".join(row.split()[::-1]) for row in grid.split("/"))

    game = new_game(seen(ANNS), seen(BOS, "pink"))
    before = game.ranking()
    game.photograph(seen(mirrored(BOS), "pink"), seen(mirrored(ANNS)))
    assert "the same table mirrored" in game.text()
    assert game.ranking() == before
    assert " wins" in game.text()
