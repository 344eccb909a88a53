import signal
import socket
import subprocess
import sys

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from scorer.cli.app import app as cli
from tests.webapp.readings import seen
from tests.webapp.running_server import RunningServer
from webapp.serving import addresses, server


@pytest.fixture
def run(monkeypatch):
    """The commands, with `serve` stopping once it is ready."""
    monkeypatch.setattr(server, "run", lambda app, listener: app.extensions["store"].close())
    return lambda *words: CliRunner().invoke(cli, list(map(str, words)))


def scanned(output):
    """What a camera reads from the half blocks, which are the light parts."""
    lines = [line for line in output.splitlines() if set(line) & set("█▀")]
    light = [[char in half for char in line] for line in lines for half in ("█▀", "█▄")]
    picture = np.kron(np.pad(light, 2, constant_values=True), np.full((8, 8), 255, np.uint8))
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


def test_serve_prints_its_network_address_and_a_qr_code(run, monkeypatch, tmp_path):
    asked = []

    def listen_privately(host, port):
        asked.append((host, port))
        return socket.create_server(("127.0.0.1", 0))

    monkeypatch.setattr(server, "listen", listen_privately)
    monkeypatch.setattr(addresses, "urls", lambda *_: ["http://192.168.1.5:8000", "http://b:8000"])
    result = run("serve", "--data", tmp_path)
    assert asked == [("0.0.0.0", 8000)]
    assert result.stdout.startswith("Kingdomino scorer: http://192.168.1.5:8000\n")
    assert scanned(result.stdout) == "http://192.168.1.5:8000"
    assert "try http://b:8000" in result.stdout


def test_a_private_server_says_so_and_prints_no_code(run, tmp_path):
    result = run("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    assert "Only this computer can open it." in result.stdout
    assert "█" not in result.stdout


def test_a_busy_port_gets_a_clear_message(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path)
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.stderr and "--port" in result.stderr


@pytest.mark.parametrize("command", ["serve", "games"])
def test_a_damaged_database_gets_a_clear_message(run, tmp_path, command):
    (tmp_path / "games.sqlite3").write_bytes(b"not a database" * 100)
    port = ["--port", 0] if command == "serve" else []
    result = run(command, "--host", "127.0.0.1", *port, "--data", tmp_path)
    assert result.exit_code == 1
    assert "is damaged" in result.stderr and "left untouched" in result.stderr


def test_games_prints_every_link_at_todays_address(run, new_game, monkeypatch, tmp_path):
    first, second = new_game(seen("C F1 W0")), new_game(seen("C M2 W0", "pink"))
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.1.77"])
    lines = run("games", "--port", 8080, "--data", tmp_path / "data").stdout.splitlines()
    assert [line.split("  ")[1:] for line in lines] == [
        [f"http://192.168.1.77:8080/g/{second.id}", "kingdomino", "Pink 2"],
        [f"http://192.168.1.77:8080/g/{first.id}", "kingdomino", "Blue 1"],
    ]


def test_games_creates_nothing_where_nothing_is_stored(run, tmp_path):
    result = run("games", "--data", tmp_path / "nowhere")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "No games are stored" in result.stderr
    assert not (tmp_path / "nowhere").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_ctrl_c_stops_the_server_quietly(capfd, tmp_path):
    running = RunningServer(tmp_path)
    try:
        assert running.request("/")[0] == 200
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(timeout=60) == 0
    finally:
        running.kill()
    assert capfd.readouterr().err == ""


def test_the_other_commands_do_not_pay_for_flask():
    check = "import sys, webapp.commands; print({'flask', 'numpy', 'segno'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
