import pytest
from click.testing import CliRunner

from scorer.cli.app import app
from scorer.rules.rulesets import EVERY_RULESET
from tests.cli.conftest import run, run_json, write  # noqa: F401 - fixtures
from tests.teaching.drawing import write_game


@pytest.fixture(scope="session")
def origins(tmp_path_factory):
    """A folder with two games of a made-up Origins box, and the box as the first taught it."""
    folder = tmp_path_factory.mktemp("origins")
    write_game(folder / "lesson", EVERY_RULESET["origins"], 0)
    write_game(folder / "later", EVERY_RULESET["origins"], 1000)
    arguments = ["teach", str(folder / "lesson"), "--output", str(folder / "my.box")]
    assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
    return folder
