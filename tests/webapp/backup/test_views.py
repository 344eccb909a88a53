import csv
import io
import json
import re
import shutil
import zipfile
from copy import copy
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.webapp.games.tally import TallyGame
from tests.webapp.playing import restore, text_of
from tests.webapp.readings import seen
from webapp.app import create_app
from webapp.backup import restoring
from webapp.storage.store import DATABASE_NAME

pytestmark = pytest.mark.slow

VERSION_1 = Path(__file__).parents[1] / "storage/version-1.sqlite3"


@pytest.fixture
def owner(tmp_path):
    """A browser on another computer, with games of every kind, photos and a Dynasty."""
    (folder := tmp_path / "elsewhere").mkdir()
    shutil.copy(VERSION_1, folder / DATABASE_NAME)
    app = create_app(folder)
    browser = app.test_client()
    for game in app.extensions["store"].all_games():
        browser.get(f"/g/{game.id}")
    yield browser
    app.extensions["store"].close()


def listed(client):
    """All that a browser can see of its games: their lines, pages and photos."""
    games = []
    for row in csv.DictReader(client.get("/history.csv").text.splitlines()):
        page = client.get(row.pop("link"))
        photos = [client.get(url).data for url in re.findall(r'"(/g/[^"]+\.jpg)"', page.text)]
        games.append((row, text_of(page), photos))
    return games


def entries_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(entries, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("alone", [False, True])
def test_games_photos_and_dynasties_arrive_whole(owner, tmp_path, alone):
    app = create_app(tmp_path / "new", alone=alone)
    client = app.test_client()
    assert "6 games were restored" in text_of(restore(client, owner.get("/backup").data))
    app.config["INVITATIONS"] = True  # So that the pages read alike.
    assert listed(client) == listed(owner)
    assert any(photos for *_, photos in listed(client))
    assert "Export as CSV" not in app.test_client().get("/history").text
    app.extensions["store"].close()


def test_a_backup_has_no_link_key_or_game_of_anyone_elses(owner):
    app, stranger = owner.application, owner.application.test_client()
    rematch = app.extensions["store"].all_games()[-2]
    stranger.get(f"/g/{rematch.id}")
    entries = entries_of(stranger.get("/backup").data)
    assert len(json.loads(entries["manifest.json"])["games"]) == 2  # With its Dynasty's first.
    cookies = [browser.get_cookie("kingdomino_browser").value for browser in (owner, stranger)]
    secrets = [app.secret_key, *cookies, *(g.id for g in app.extensions["store"].all_games())]
    everything = b"".join(name.encode() + data for name, data in entries.items())
    assert [secret for secret in secrets if secret.encode() in everything] == []


def test_restoring_adds_to_what_is_there_and_adds_nothing_twice(owner, client, store):
    own, backup = TallyGame(client, ("blue", 7)), owner.get("/backup").data
    restore(client, backup)
    games = store.all_games()
    assert len(games) == 7 and own.game in games
    assert "6 games were here already" in text_of(restore(client, backup))
    assert "1 game was restored. 6 games were here" in text_of(
        restore(owner, client.get("/backup").data)
    )
    assert store.all_games() == games


@pytest.fixture
def copied(tmp_path, client, store):
    """One tally on another computer, and a function that adds an entry to its copy here."""
    other = create_app(tmp_path / "other")
    tally = TallyGame(other.test_client(), ("blue", 7))
    restore(client, tally.client.get("/backup").data)
    (here,) = store.all_games()
    yield (
        tally,
        lambda colour, sheep: client.post(
            f"/sheep/{here.id}/tally", data={"colour": colour, "sheep": sheep}
        ),
    )
    other.extensions["store"].close()


def sheep_listed(client):
    store = client.application.extensions["store"]
    links = {row["link"] for row in csv.DictReader(client.get("/history.csv").text.splitlines())}
    games = (store.get(link.rpartition("/")[2]) for link in links)
    return sorted([one["sheep"] for one in game.state["tally"]] for game in games)


def test_a_game_mended_elsewhere_is_brought_up_to_date_but_never_set_back(copied, client):
    tally, _ = copied
    older = tally.client.get("/backup").data
    tally.add("pink", 9)
    assert "1 game was brought up to date" in text_of(
        restore(client, tally.client.get("/backup").data)
    )
    assert "1 game was here already" in text_of(restore(client, older))
    assert sheep_listed(client) == [[7, 9]]
    tally.undo()
    restore(client, tally.client.get("/backup").data)
    assert sheep_listed(client) == [[7]]


@pytest.mark.parametrize(
    ("kept", "games"), [("mine", [[7, 1, 2]]), ("other", [[7, 9]]), ("both", [[7, 1, 2], [7, 9]])]
)
def test_a_game_changed_on_both_sides_is_asked_about_once(copied, client, kept, games):
    tally, add_here = copied
    tally.add("pink", 9), add_here("black", 1), add_here("black", 2)
    backup = tally.client.get("/backup").data
    restore(client, backup)
    (choice,) = re.findall(r'action="(/restore/[^"]+)"', restore(client, backup).text)
    assert sheep_listed(client) == [[7, 1, 2]]
    assert client.application.test_client().post(choice, data={"kept": kept}).status_code == 409
    client.post(choice, data={"kept": kept})
    assert "Which version" not in restore(client, backup).text
    assert sheep_listed(client) == games


@pytest.mark.parametrize("deleted", [0, 1, 2])
def test_a_deleted_game_of_a_dynasty_returns_to_its_place(new_game, client, store, deleted):
    ids = [new_game(seen("C M3 W0"), seen("C W1 F0", "pink")).id]
    for _ in range(2):
        ids.append(re.split("[/?#]", client.post(f"/kingdomino/{ids[-1]}/rematch").location)[2])
    for game_id in ids:
        client.get(f"/g/{game_id}")
    backup = client.get("/backup").data
    client.post(f"/g/{ids[deleted]}/delete")
    assert "1 game was restored" in text_of(restore(client, backup))
    first, second, third = sorted(store.all_games(), key=lambda game: game.created)
    assert store.groups.succession(first.id) == ([first.id, second.id, third.id], second.id)


@pytest.mark.parametrize("rename", ["my games/{}".format, lambda name: name.replace("/", "\\")])
def test_a_backup_that_was_unpacked_and_zipped_again_is_restored(owner, client, rename):
    entries = entries_of(owner.get("/backup").data)
    again = {rename(name): data for name, data in entries.items()} | {"__MACOSX/._games": b"x"}
    assert "6 games were restored" in text_of(restore(client, zipped(again, zipfile.ZIP_DEFLATED)))


def sharing_its_data(entries):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
        archive.writestr("photos/0.jpg", bytes(100_000))
        for number in range(1, 30):
            archive.filelist.append(twin := copy(archive.getinfo("photos/0.jpg")))
            twin.filename = f"photos/{number}.jpg"
    return file.getvalue()


@pytest.mark.parametrize(
    "pack",
    [
        lambda entries: zipped(entries | {"games/a.json": b" " * 20_000_000}, zipfile.ZIP_DEFLATED),
        lambda entries: zipped(entries | {"photos/a.jpg": bytes(9_000_000)}, zipfile.ZIP_DEFLATED),
        sharing_its_data,
    ],
)
def test_a_zip_that_unpacks_hugely_is_refused_before_anything_is_read(client, monkeypatch, pack):
    data = pack({"manifest.json": json.dumps({"program": "kingdomino", "version": 2, "games": []})})
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("An entry was opened."))
    refused = restore(client, data)
    assert refused.status_code == 413 and "far more than a backup" in text_of(refused)


def test_a_restore_commits_as_it_goes_so_other_phones_get_their_turn(
    owner, client, store, monkeypatch
):
    clock = Mock(monotonic=partial(next, count(step=0.03)))
    monkeypatch.setattr(restoring, "time", clock)
    before = store.commits
    restore(client, owner.get("/backup").data)
    assert store.commits - before > 6


def test_a_name_that_looks_like_an_id_stays_a_name(owner, client):
    people = owner.application.extensions["store"].people
    (person,) = people.of(owner.get_cookie("kingdomino_browser").value).known
    owner.post(f"/people/{person}/name", data={"name": "Jean-Baptiste-Poquelin"})
    assert "Jean-Baptiste-Poquelin" in text_of(restore(client, owner.get("/backup").data))


def test_a_game_that_was_changed_in_the_file_is_scored_again(client, app):
    TallyGame(client, ("blue", 7))
    state = {"cards": None, "players": [], "bonuses": {}}
    state["tally"] = [{"id": "a", "colour": "blue", "sheep": 9, "wolf": False}]
    page = restore(app.test_client(), edited(client.get("/backup").data, "games/", state=state))
    assert "Blue 9" in text_of(page)


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def edited(data, part, **changes):
    entries = entries_of(data)
    name = [name for name in entries if part in name][-1]
    return zipped(entries | {name: json.dumps(json.loads(entries[name]) | changes)})


def with_table(data, **state):
    return edited(data, "games/", kind="kingdomino", state=state)


def old_with(kind, change):
    entries = entries_of(VERSION_1.with_name("version-3.backup").read_bytes())
    games = {name: json.loads(text) for name, text in entries.items() if "games/" in name}
    name, game = next(both for both in games.items() if both[1]["kind"] == kind)
    return zipped(entries | {name: json.dumps(game | {"state": change(game["state"])})})


def accented(old):
    return old | {"players": [old["players"][0] | {"name": "e" + "\u0301" * 120_000}]}


HARM = {
    "cut short": (lambda data: data[:-50], "damaged or cut short"),
    "a bit of a photo": (lambda data: flipped(data, data.rindex(b"JFIF") + 999), "damaged"),
    "a bit of a game": (lambda data: flipped(data, 200), "damaged"),
    "a name in the index": (lambda data: flipped(data, data.rindex(b"games/")), "damaged"),
    "no game's state": (lambda data: edited(data, "games/", state={}), "damaged"),
    "bzip2": (lambda data: zipped(entries_of(data), zipfile.ZIP_BZIP2), "damaged"),
    "an event with only a name": (
        lambda data: edited(data, "games/", kind="tournament", state={"name": "x"}),
        "damaged",
    ),
    "1,500 players": (lambda data: with_table(data, seats=[{}] * 1500), "damaged"),
    "nobody's id": (lambda data: with_table(data, seats=[{"person": "p" * 16}]), "damaged"),
    "a game that cannot be scored": (
        lambda data: with_table(data, seats=[], rules={"ruleset": "chess"}),
        "damaged",
    ),
    "a total of thirty digits": (
        lambda data: with_table(data, seats=[{"board": {"total": 10**30}}]),
        "damaged",
    ),
    "a shepherd of no colour": (
        lambda data: old_with("sheep", lambda old: old | {"players": ["x"]}),
        "damaged",
    ),
    "120,000 accents": (
        lambda data: edited(data, "people", persons=[{"name": "e" + "\u0301" * 120_000}]),
        "damaged",
    ),
    "1,500 players in version 3": (
        lambda data: old_with("kingdomino", lambda old: old | {"players": old["players"] * 750}),
        "damaged",
    ),
    "an event with only a name in version 3": (
        lambda data: old_with("tournament", lambda old: {"name": "x"}),
        "damaged",
    ),
    "120,000 accents in version 3": (lambda data: old_with("kingdomino", accented), "damaged"),
    "newer": (lambda data: edited(data, "manifest", version=99), "newer release"),
    "newer kind": (lambda data: edited(data, "games/", kind="queendomino"), "newer release"),
    "another zip": (lambda data: zipped({"notes.txt": b""}), "not made by Back up"),
    "a photo": (lambda data: b"\xff\xd8 JFIF", "not made by Back up"),
    "empty": (lambda data: b"", "not made by Back up"),
}


@pytest.mark.parametrize("case", HARM)
def test_a_damaged_or_newer_file_is_refused_with_nothing_changed(owner, client, tmp_path, case):
    harm, words = HARM[case]
    before = (tmp_path / "data" / DATABASE_NAME).read_bytes()
    refused = restore(client, harm(owner.get("/backup").data))
    assert refused.status_code == 422 and words in text_of(refused)
    assert (tmp_path / "data" / DATABASE_NAME).read_bytes() == before


def test_a_backup_that_does_not_fit_restores_nothing(owner, client, store, tmp_path):
    store.cap = (tmp_path / "data" / DATABASE_NAME).stat().st_size + 20_000
    assert restore(client, owner.get("/backup").data).status_code == 507
    assert store.all_games() == []


def test_a_backup_may_be_larger_than_any_photo(owner, app, client):
    app.config["MAX_CONTENT_LENGTH"] = 1000
    assert "6 games were restored" in text_of(restore(client, owner.get("/backup").data))
