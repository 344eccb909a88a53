"""How run.py installs, with the programs that it starts replaced."""

import platform
from pathlib import Path

import pytest

import run


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The commands that were started. pip fails while `pip_fails` is among them."""
    started = []

    def call(command, **_):
        started.append(command)
        Path(run.PYTHON).touch()
        return int("pip" in command and "pip_fails" in started)

    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", str(tmp_path / "python"))
    monkeypatch.setattr(run.subprocess, "call", call)
    return started


def test_an_install_happens_once(programs):
    run.install(with_tools=True)
    run.install(with_tools=False)
    assert [command[2] for command in programs] == ["venv", "pip"]


@pytest.mark.parametrize("worked_before", [False, True])
def test_a_failed_install_names_the_python_and_the_next_starts_afresh(programs, worked_before):
    if worked_before:
        run.install(with_tools=False)
    programs.append("pip_fails")
    with pytest.raises(SystemExit, match=f"Python {platform.python_version()}"):
        run.install(with_tools=True)
    programs.clear()
    run.install(with_tools=False)
    assert programs[0][1:4] == ["-m", "venv", "--clear"]


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 15, 0)])
def test_a_python_that_cannot_work_is_refused_before_any_install(programs, monkeypatch, version):
    monkeypatch.setattr(run.sys, "version_info", version)
    with pytest.raises(SystemExit, match=r"Python 3\.11 to 3\.14 is needed"):
        run.main(["score"])
    assert programs == []


def test_the_readme_and_the_package_name_the_same_pythons():
    (_, oldest), (_, newest) = run.OLDEST_PYTHON, run.NEWEST_PYTHON
    assert f"Python 3.{oldest} to 3.{newest}" in (run.ROOT / "README.md").read_text("utf-8")
    assert f'">=3.{oldest},<3.{newest + 1}"' in (run.ROOT / "pyproject.toml").read_text("utf-8")
