"""The scorer leaves no trace on the computer but what it is asked to write."""

import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from tests.photo_forms import FORMS
from tests.webapp.running_server import request_to

KINGDOMINO = [sys.executable, "-m", "scorer"]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def newcomer(home):
    """The environment of someone with an empty home folder, who has switched nothing off."""
    hidden = ("ORT_", "XDG_", "CI", "GITHUB_")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}
    return environment | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(home))


@pytest.mark.parametrize("form", ["jpeg", pytest.param("heic", marks=pytest.mark.slow)])
def test_scoring_a_photo_writes_nothing_to_the_home_folder(samples, tmp_path, home, newcomer, form):
    (tmp_path / "photo").write_bytes(FORMS[form](Image.open(samples / "kingdom.jpg")))
    command = [*KINGDOMINO, "score", tmp_path / "photo"]
    subprocess.run(command, env=newcomer, check=True, capture_output=True)
    assert list(home.rglob("*")) == []


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process on Windows.")
def test_the_server_writes_only_to_its_data_folder(samples, tmp_path, home, newcomer):
    command = [*KINGDOMINO, "serve", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "d"]
    with subprocess.Popen(command, env=newcomer, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stdout.readline().rpartition(":")[2])
            with (samples / "kingdom.jpg").open("rb") as photo:
                assert request_to(port, "/api/score", photo=photo)[0] == 200
        finally:
            server.send_signal(signal.SIGINT)
    assert list(home.rglob("*")) == []
