import json

import pytest
from click.testing import CliRunner

from scorer.cli.app import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run `kingdomino` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(
        app, [str(argument) for argument in arguments], catch_exceptions=False
    )


@pytest.fixture
def run_json(run):
    """The objects that a command prints, after checking its exit status."""

    def parsed(*arguments, status=0):
        result = run(*arguments, "--format", "json")
        assert result.exit_code == status, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    return parsed


@pytest.fixture
def write(tmp_path):
    """Write a file of bytes, or of a grid with / between its rows."""

    def written(name, content="C W1 F0"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_bytes = isinstance(content, bytes)
        path.write_bytes(content if is_bytes else content.replace("/", "\n").encode())
        return path

    return written
