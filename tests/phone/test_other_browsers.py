"""The main path in Firefox and in WebKit, which is Safari's engine."""

import os
import queue
import shutil
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest

pytestmark = pytest.mark.slow

# So that Firefox reaches nothing but the addresses that it is given.
FIREFOX_SETTINGS = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("termsofuse.bypassNotification", true);
"""


def firefox(profile):
    (profile / "user.js").write_text(FIREFOX_SETTINGS)
    program = shutil.which("firefox-esr")
    return program and [program, "--headless", "--no-remote", "--profile", profile]


def webkit(_profile):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    return program and shutil.which("xvfb-run") and ["xvfb-run", "--auto-servernum", program]


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_photo_is_scored_offline_and_found_again(
    engine, host, shared_data, tmp_path, unavailable
):
    command = engine(tmp_path)
    if not command:
        unavailable("This needs Debian's firefox-esr, or webkit2gtk-driver with xvfb and xauth.")
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    shutil.copy(Path(__file__).with_name("drive.html"), host.folder)
    shutil.copy(shared_data / "photos/table/mat-05.jpg", host.folder / "photo.jpg")
    reports = queue.Queue()

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/installed":
                host.stop()
            self.send_response_only(204)
            self.end_headers()
            reports.put(unquote(self.path[1:]))

    home = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "LANG": "C.UTF-8", "LANGUAGE": "en"}
    with HTTPServer(("127.0.0.1", 0), Listener) as listener:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        url = f"{host.url}drive.html?reports=http://127.0.0.1:{listener.server_port}"
        browser = subprocess.Popen([*command, url], env=home, start_new_session=True)
        try:
            assert reports.get(timeout=180) == "installed"
            assert reports.get(timeout=180) == "scored 24 points"
            assert reports.get(timeout=180) == "found 24 points, 2016 pixels"
        finally:
            os.killpg(browser.pid, signal.SIGTERM)
            browser.wait()
            listener.shutdown()
