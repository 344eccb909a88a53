import pytest

COMMANDS = ["serve", "games", "score", "game", "solitaire", "sheep", "evaluate", "benchmark"]


def test_help_lists_every_command(run):
    assert set(COMMANDS) <= set(run("--help").stdout.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, command):
    result = run(command, "--help")
    assert (result.exit_code, "Usage" in result.stdout) == (0, True)


def test_an_unknown_command_is_a_wrong_call(run):
    assert run("scroe").exit_code == 2
