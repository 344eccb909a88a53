"""The examples in the README and the docs, run as they stand."""

import doctest
import glob
import io
import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from scorer.cli.app import app
from webapp.app import create_app

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
# The commands that serve or measure have tests of their own.
COMMAND = r"(?m)^ {4}(?:kingdomino|python run\.py) ((?:score|game|tournament|solitaire|sheep) .*)"
PYTHON = r"(?s)```python\n(.*?)```"
CURL = r"(?m)^ {4}curl (.*)"


def pages_with(pattern):
    found = {name: re.findall(pattern, text) for name, text in sorted(PAGES.items())}
    assert any(found.values())
    return [pytest.param(examples, id=name) for name, examples in found.items() if examples]


@pytest.fixture(autouse=True)
def in_a_clone(samples, tmp_path, monkeypatch):
    """With a reader's own photos of the solitaire beside the samples."""
    shutil.copytree(samples, tmp_path / "samples")
    for photo in samples.glob("solitaire/era*.jpg"):
        shutil.copy(photo, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("commands", pages_with(COMMAND))
def test_a_pages_commands_succeed_in_order(commands):
    for command in commands:
        words = shlex.split(command.partition(" > ")[0], comments=True)
        expanded = [path for word in words for path in sorted(glob.glob(word)) or [word]]  # noqa: PTH207
        result = CliRunner().invoke(app, expanded, catch_exceptions=False)
        assert (result.exit_code, bool(result.stdout)) == (0, True), f"{command}\n{result.stderr}"


@pytest.mark.parametrize("blocks", pages_with(PYTHON))
def test_a_pages_python_runs_and_shows_what_it_says(blocks, capsys):
    for block in blocks:
        if block.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
            assert doctest.DocTestRunner().run(example).failed == 0
        else:
            exec(block, {})
            assert capsys.readouterr().out or "print(" not in block


@pytest.mark.parametrize("calls", pages_with(CURL))
def test_a_pages_requests_are_answered_with_no_field_ignored(calls, tmp_path):
    client = create_app(tmp_path / "data").test_client()
    for call in calls:
        *flags, url = shlex.split(call)
        form = {}
        for name, _, value in (field.partition("=") for field in flags[1::2]):
            is_file = value.startswith("@")
            sent = (io.BytesIO(Path(value[1:]).read_bytes()), value[1:]) if is_file else value
            form.setdefault(name, []).append(sent)
        answer = client.post(urlsplit(url).path, data=form)
        assert answer.status_code == 200
        assert not any("ignored" in warning for warning in answer.json["warnings"])
