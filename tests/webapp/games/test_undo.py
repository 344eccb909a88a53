from datetime import timedelta

import pytest

from tests.webapp.games.tally import TallyGame
from tests.webapp.playing import text_of
from webapp.storage import steps
from webapp.storage.store import NoSuchGame


@pytest.fixture
def tally(client):
    return TallyGame(client, ("blue", 7), ("pink", 9))


def test_undo_walks_back_to_the_new_game_and_no_further(tally, client):
    tally.remove(0)
    history = []
    while tally.game.can_undo:
        revision = tally.game.revision
        tally.undo()
        assert tally.game.revision == revision + 1
        history.append(tally.entries)
    assert history == [[("blue", 7), ("pink", 9)], [("blue", 7)], []]
    assert "nothing left to undo" in text_of(client.get(tally.undo().location))


def test_undo_keeps_what_another_phone_did_meanwhile(tally, client):
    tally.remove(0)
    tally.add("black", 3, by=tally.guest())
    page = client.get(tally.undo().location)
    assert tally.entries == [("blue", 7), ("pink", 9), ("black", 3)]
    assert "What other phones did since is kept" in text_of(page)


def test_undo_asks_before_it_takes_back_another_phones_change(tally):
    guest = tally.guest()
    tally.remove(1, by=guest)
    tally.add("black", 3, by=guest)
    assert tally.undo().location.endswith("?sheet=undo")
    assert tally.entries == [("blue", 7), ("black", 3)]
    tally.undo(step=tally.offered_step())
    assert tally.entries == [("blue", 7), ("pink", 9), ("black", 3)]
    assert tally.offered_step() is None


def test_agreeing_to_one_change_does_not_undo_a_later_one(client):
    tally = TallyGame(client)
    guest = tally.guest()
    tally.add("blue", 1, by=guest)
    agreed = tally.offered_step()
    tally.add("pink", 2, by=guest)
    assert tally.undo(step=agreed).status_code == 409
    assert len(tally.entries) == 2


@pytest.mark.parametrize(
    ("onward", "followed"),
    [("/history?a=1", True), ("//x.test/", False), ("/\\x.test", False), ("http://x.test", False)],
)
def test_undo_leads_only_to_a_page_of_this_site(tally, onward, followed):
    assert tally.undo(next=onward).location == (onward if followed else f"/g/{tally.id}")


def test_a_change_that_is_no_step_outlasts_undo(tally, store):
    with store.editing(tally.id, undoable=False) as game:
        game.state["players"] = ["blue", "pink"]
        game.state["tally"][0]["sheep"] = 8
    tally.undo()
    assert (tally.entries, tally.game.state["players"]) == ([("blue", 8)], ["blue", "pink"])


def dropped_photo(store, tally):
    with store.editing(tally.id, undoable=False) as game:
        game.state["tally"][0]["id"] = photo = store.add_photo(tally.id, b"jpeg")
    with store.editing(tally.id) as game:
        game.state["tally"][0]["id"] = "gone"
    assert store.photo(tally.id, photo) == b"jpeg"
    return photo


def test_a_dropped_photo_goes_with_the_last_step_that_could_bring_it_back(
    tally, store, monkeypatch
):
    monkeypatch.setattr(steps, "MAX_STEPS", 2)
    photo = dropped_photo(store, tally)
    tally.add("blue", 1)
    assert store.photo_ids(tally.id) == [photo]
    tally.add("blue", 2)
    assert store.photo_ids(tally.id) == []


def test_old_steps_and_their_photos_go_when_a_game_begins(tally, store, client, monkeypatch):
    photo = dropped_photo(store, tally)
    TallyGame(client)
    assert tally.game.can_undo
    monkeypatch.setattr(steps, "STEP_LIFE", timedelta(days=-1))
    TallyGame(client)
    assert (tally.game.can_undo, len(tally.entries)) == (False, 2)
    with pytest.raises(NoSuchGame):
        store.photo(tally.id, photo)
