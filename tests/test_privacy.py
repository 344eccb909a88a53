"""Scoring leaves no trace on the computer."""

import os
import subprocess
import sys


def test_scoring_a_photo_writes_nothing_to_the_home_folder(samples, tmp_path):
    hidden = ("ORT_", "XDG_", "CI")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(tmp_path))
    command = [sys.executable, "-m", "scorer", "score", samples / "kingdom.jpg"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert list(tmp_path.rglob("*")) == []
