import http.client
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.webapp.playing import text_of
from tests.webapp.readings import seen
from webapp.storage.store import NoSuchGame, StorageFull, Store


def test_a_failed_change_leaves_nothing_behind(store):
    game = store.create("kind", {"n": 0})
    with pytest.raises(RuntimeError), store.editing(game.id) as draft:
        draft.state["n"] = 1
        photo = store.add_photo(game.id, b"jpeg")
        raise RuntimeError
    assert store.get(game.id) == game
    with pytest.raises(NoSuchGame):
        store.photo(game.id, photo)


def test_a_game_is_not_found_as_another_kind(store):
    with pytest.raises(NoSuchGame):
        store.get(store.create("kind", {}).id, "kingdomino")


def test_changes_from_many_threads_and_two_servers_all_count(store, tmp_path):
    second = Store(tmp_path / "data")
    game = store.create("kind", {"n": 0})

    def count(turn):
        with (store, second)[turn % 2].editing(game.id) as draft:
            draft.state["n"] += 1

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(count, range(60)))
    second.close()
    assert (store.get(game.id).state["n"], store.revision(game.id)) == (60, 61)


def test_the_cap_refuses_photos_until_a_game_is_deleted(store):
    store.cap = 1_000_000
    first, second = store.create("kind", {}), store.create("kind", {})
    photo = bytes(600_000)
    store.add_photo(first.id, photo)
    with pytest.raises(StorageFull):
        store.add_photo(second.id, photo)
    store.delete(first.id)
    assert store.photo(second.id, store.add_photo(second.id, photo)) == photo


def test_a_full_store_refuses_clearly_and_still_finishes_its_games(new_game):
    game = new_game(seen("C F1 W0"))
    game.store.cap = 0
    refused = game.photograph(seen("C L1 W0", "pink"))
    assert refused.status_code == 507
    assert "Delete some past games" in text_of(refused)
    assert game.client.post("/kingdomino/by-hand").status_code == 507
    game.mend("0,2", "W0", "F0")
    assert game.ranking() == [("Blue", 2)]


@pytest.mark.slow
def test_every_confirmed_change_survives_a_kill_during_writes(server):
    confirmed, enough = {}, threading.Semaphore(0)

    def keep_renaming():
        link = server.request("/kingdomino/by-hand", {})[1]["Location"]
        game_id, player = link.removeprefix("/g/").split("?player=")
        for turn in itertools.count(1):
            was = {"was_name": f"{player}x{turn - 1}" * (turn > 1), "was_colour": ""}
            form = {"name": f"{player}x{turn}", "meaning": "same", **was}
            try:
                status = server.request(f"/kingdomino/{game_id}/players/{player}/name", form)[0]
            except (OSError, http.client.HTTPException):
                return
            assert status == 204
            confirmed[game_id] = turn
            if turn == 8:
                enough.release()

    for _ in range(3):
        with ThreadPoolExecutor(4) as threads:
            writers = [threads.submit(keep_renaming) for _ in range(4)]
            for _ in writers:
                enough.acquire(timeout=30)
            server.kill()
        for writer in writers:
            writer.result()
        server.start()

    store = Store(server.data)
    seated = {game.id: game.state["seats"][0]["person"] for game in store.all_games()}
    people = store.people.of("", seated.values())
    stored = {game_id: people[person].name for game_id, person in seated.items()}
    store.close()
    stored = {game_id: int(name.partition("x")[2]) for game_id, name in stored.items()}
    assert len(confirmed) == 12
    # The change in flight may have been saved without its answer arriving.
    assert all(stored[game_id] - turn in (0, 1) for game_id, turn in confirmed.items())
