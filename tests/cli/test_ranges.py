import csv
import io

import pytest

from scorer.cli.output import print_game, print_header
from scorer.game.found import Found
from scorer.game.scoring import score_inputs
from scorer.present.report import write_report
from scorer.rules.options import Options
from tests.kingdoms import typed
from tests.vision.readings import reading


def game_against(grid, seen="C G1~G2 W0", **view):
    pink = Found("Pink.jpg", readings=(reading(seen, **view),))
    return score_inputs([pink, Found("Blue.txt", typed(grid))], Options(), finished=True)


def printed(capsys, game, format):
    print_header(format, of_games=True, excel=False)
    print_game(format, game, with_kingdoms=False)
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("blue", "verdict"),
    [
        ("C M3 W0", "\nBlue.txt wins with 3 points. Pink.jpg: 1 to 2."),
        ("C F0 W0", "\nPink.jpg wins. Pink.jpg: 1 to 2."),
        ("C M2 W0", "\nProvisional: Blue.txt wins with 2 points. Pink.jpg: 1 to 2."),
    ],
)
def test_the_text_names_a_certain_winner_beside_the_open_totals(capsys, blue, verdict):
    assert verdict in printed(capsys, game_against(blue), "text")


@pytest.mark.parametrize(
    ("view", "last"), [({}, ["1", "2", "true"]), ({"left_edge": 0}, ["", "", "false"])]
)
def test_the_csv_ends_with_the_range_and_the_certainty(capsys, view, last):
    header, _, pink = csv.reader(
        io.StringIO(printed(capsys, game_against("C M3 W0", **view), "csv"))
    )
    assert header[-5:] == ["mended", "total_low", "total_high", "winner_certain", "finished"]
    assert pink[-4:-1] == last


@pytest.mark.parametrize(
    ("blue", "seen", "words"),
    [
        ("C M3 W0", "C G1~G2 W0", "The winner is certain."),
        ("C M2 W0", "C G1~G2 W0", "Provisional: check the doubts below."),
        ("C M3 M3", "C G1 W0", "No total is in doubt, but see the warnings below."),
        ("C M3 W0", "C G1 W0", "Nothing is in doubt."),
    ],
)
def test_the_report_says_at_the_top_what_is_open(tmp_path, blue, seen, words):
    write_report(tmp_path / "report.html", [game_against(blue, seen)])
    report = (tmp_path / "report.html").read_text("utf-8")
    assert words in report.partition("</header>")[0]
    assert ("<b>1 to 2</b>" in report) == ("~" in seen)
