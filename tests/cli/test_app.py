import pytest

import scorer

COMMANDS = [
    "serve",
    "games",
    "score",
    "game",
    "solitaire",
    "sheep",
    "teach",
    "evaluate",
    "benchmark",
]


def test_help_lists_every_command(run):
    assert set(COMMANDS) <= set(run("--help").stdout.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, command):
    result = run(command, "--help")
    assert (result.exit_code, "Usage" in result.stdout) == (0, True)


def test_an_unknown_command_is_a_wrong_call(run):
    assert run("scroe").exit_code == 2


def test_the_version_is_the_librarys(run):
    assert run("--version").stdout == f"{scorer.__version__}\n"


@pytest.mark.parametrize(
    ("command", "sample", "form"),
    [
        ("score", "typed/full.txt", "text"),
        ("game", "typed/full.txt", "csv"),
        ("solitaire", "solitaire/game.txt", "text"),
        ("sheep", "sheep/field.txt", "json"),
    ],
)
def test_output_writes_what_would_be_printed(run, samples, tmp_path, command, sample, form):
    arguments = (command, samples / sample, "--format", form)
    result = run(*arguments, "--output", "new/results.out")
    assert (result.exit_code, result.stdout) == (0, "")
    assert (tmp_path / "new/results.out").read_text("utf-8") == run(*arguments).stdout


@pytest.mark.parametrize("command", [*COMMANDS[1:], "tournament", "pair"])
def test_every_command_that_prints_results_takes_output(run, command):
    assert "--output FILE" in run(command, "--help").stdout


def test_output_in_the_scored_folder_is_not_scored_and_can_be_written_again(run, write, tmp_path):
    write("table/Zoé.txt")
    for _ in range(2):
        assert run("score", "table", "--excel", "--output", "table/all.csv").exit_code == 0
        written = (tmp_path / "table/all.csv").read_text("utf-8")
        assert (written[0], len(written.splitlines()), "Zoé" in written) == ("\ufeff", 2, True)


@pytest.mark.parametrize("name", ["table/Ann.txt", "table/Bo.jpg", "notes.txt"])
def test_output_never_replaces_an_input(run, write, name):
    path = write(name, "C W1" if "Ann" in name else "notes")
    before = path.read_bytes()
    assert run("game", "table", "notes.txt", "--output", name).exit_code == 2
    assert path.read_bytes() == before


def test_a_name_cannot_reverse_the_text_after_it(run, write, tmp_path):
    write("event/Round 1\u202e/Bob\u202e.txt")
    printed = run("tournament", "event", "--report", "report.html").stdout
    assert "\u202e" not in printed + (tmp_path / "report.html").read_text("utf-8")
