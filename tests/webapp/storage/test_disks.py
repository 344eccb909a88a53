"""A real server on a disk that is full, and in a folder that is read-only."""

import io
import json
import os
import subprocess
import sys
import time
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.webapp.running_server import SERVE, RunningServer
from webapp.storage.reserve import RESERVE_NAME
from webapp.storage.store import DATABASE_NAME, Store

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="These are Unix's disks and permissions."),
]

BROWSER = "b" * 22
COOKIE = {"Cookie": f"kingdomino_browser={BROWSER}"}


def skip_unless_it_runs(*launcher):
    with suppress(FileNotFoundError):
        if subprocess.run([*launcher, "true"], capture_output=True).returncode == 0:
            return launcher
    pytest.skip("This system does not let a process have namespaces of its own.")


@pytest.fixture
def game_id(tmp_path):
    """Of a stored tally with a large photo."""
    with closing(Store(tmp_path / "data")) as store, store.transaction():
        state = {"cards": None, "tally": [], "players": [], "bonuses": {}, "photo": "p" * 22}
        game = store.create("sheep", state)
        store.add_photo(game.id, os.urandom(1_000_000), state["photo"])
        store.list_game(BROWSER, game)
    return game.id


@pytest.fixture
def small_disk(tmp_path, game_id):
    """A server whose games and temporary files are on a disk of 8 MB, which only it can see."""
    (disk := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=8m none "$0" && cp "$1" "$0" && shift && TMPDIR=$0 exec "$@"'
    words = "unshare", "-rm", "sh", "-c", script, disk, tmp_path / "data" / DATABASE_NAME
    server = RunningServer(disk, skip_unless_it_runs(*words))
    server.folder = Path(f"/proc/{server.process.pid}/root{disk}")
    yield server
    server.kill()


def wait_for_temporary_files(server):
    """A server closes an upload's file only after it has answered, which frees room."""
    open_files = Path(f"/proc/{server.process.pid}/fd")
    for _ in range(100):
        with suppress(FileNotFoundError):
            targets = [str(one.readlink()) for one in open_files.iterdir()]
            if not any("/disk/" in one and one.endswith("(deleted)") for one in targets):
                return
        time.sleep(0.05)
    pytest.fail("The server keeps a temporary file open.")


def fill(folder):
    with (folder / "filler").open("ab", buffering=0) as file, pytest.raises(OSError, match="space"):
        while True:
            file.write(bytes(4096))


def test_a_full_disk_says_so_and_still_shows_backs_up_and_deletes(small_disk, game_id):
    def upload(size):
        return server.request("/kingdomino/photos", photo=io.BytesIO(bytes(size)))

    server = small_disk
    assert upload(900_000)[0] == 422  # Python now keeps to this disk for its temporary files.
    wait_for_temporary_files(server)
    fill(server.folder)
    # The first size is put in a file by Flask alone, and the second by waitress before it.
    for status, _, page in (server.request("/sheep/tally", {}), upload(515_000), upload(900_000)):
        assert status == 507 and b"the disk is full" in page
    for size in (515_000, 900_000):
        status, _, answer = server.request("/api/score", photo=io.BytesIO(bytes(size)))
        assert (status, json.loads(answer)["error"]["code"]) == (507, "disk_full")
    assert server.request(f"/g/{game_id}")[0] == 200
    backup = server.request("/backup", headers=COOKIE)[2]
    assert len(backup) > 1_000_000 and zipfile.ZipFile(io.BytesIO(backup)).testzip() is None

    reserve = (server.folder / RESERVE_NAME).stat().st_size
    assert server.request(f"/g/{game_id}/delete", {}, headers={"Idempotency-Key": "a"})[0] == 204
    assert server.request(f"/g/{game_id}")[0] == 404
    assert server.request("/sheep/tally", {})[0] == 204
    assert (server.folder / RESERVE_NAME).stat().st_size == reserve


def test_without_its_reserve_a_full_disk_does_not_advise_what_it_refuses(small_disk, game_id):
    (small_disk.folder / RESERVE_NAME).unlink()
    fill(small_disk.folder)
    status, _, page = small_disk.request(f"/g/{game_id}/delete", {})
    assert status == 507 and b"too full even to delete" in page
    assert small_disk.request(f"/g/{game_id}")[0] == 200


@pytest.fixture
def as_a_user(tmp_path):
    """A launcher under which permissions count, even for root."""
    yield skip_unless_it_runs("unshare", "-U") if os.geteuid() == 0 else ()
    (tmp_path / "data").chmod(0o700)


@pytest.mark.parametrize("locked", ["", DATABASE_NAME])
def test_serve_names_what_is_read_only(tmp_path, game_id, as_a_user, locked):
    (path := tmp_path / "data" / locked).chmod(0o500)
    options = ["--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "data"]
    run = subprocess.run(
        [*as_a_user, *SERVE, *options], capture_output=True, text=True, timeout=300
    )
    assert run.returncode == 1
    assert run.stderr.startswith(f"{path} is read-only.") and "Traceback" not in run.stderr


def test_a_folder_that_turns_read_only_still_shows_and_lists_its_games(
    tmp_path, game_id, as_a_user
):
    server = RunningServer(tmp_path / "data", as_a_user)
    try:
        (tmp_path / "data").chmod(0o500)
        status, _, page = server.request("/sheep/tally", {})
        assert status == 507 and b"cannot be written to" in page
        assert server.request(f"/g/{game_id}")[0] == 200
    finally:
        server.kill()
    listing = [*as_a_user, *SERVE[:-1], "games", "--data", tmp_path / "data"]
    assert game_id in subprocess.check_output(listing, text=True)
