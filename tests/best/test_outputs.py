import json

from click.testing import CliRunner

import scorer
from scorer.cli.app import app

SPLIT = "W0 W0 C W1 F0"


def run(tmp_path, command, *flags):
    (tmp_path / "Ana.txt").write_text(SPLIT)
    (tmp_path / "Bo.txt").write_text("C M3 M3")
    files = [str(tmp_path / name) for name in ("Ana.txt", "Bo.txt")]
    return CliRunner().invoke(app, [command, *files, *map(str, flags)]).stdout


def test_the_library_gives_the_best_layout():
    best = scorer.score_text(SPLIT).kingdoms[0].best_layout()
    assert isinstance(best, scorer.BestLayout)
    assert (best.total, best.moved, best.proved) == (3, 1, True)
    assert scorer.score_text("C M3 M3").kingdoms[0].best_layout() is None


def test_json_has_the_best_layout_only_when_it_is_asked_for(tmp_path):
    ana, bo = map(json.loads, run(tmp_path, "score", "--best", "--format", "json").splitlines())
    assert ana["kingdoms"] == scorer.score_text(SPLIT, best=True).to_dict()["kingdoms"]
    assert list(ana["kingdoms"][0]["best"]) == ["total", "grid", "moved", "proved"]
    assert bo["kingdoms"][0]["best"] is None
    assert "cannot build" in bo["kingdoms"][0]["best_reason"]
    assert "best" not in run(tmp_path, "score", "--format", "json").replace(str(tmp_path), "")


def test_a_game_tells_and_draws_the_best_layouts(tmp_path):
    report, folder = tmp_path / "report.html", tmp_path / "out"
    text = run(tmp_path, "game", "--best", "--report", report, "--annotate", folder)
    for output in (text, report.read_text()):
        assert "These dominoes could have made 3, by moving 1 piece." in output
        assert "the box cannot build this kingdom" in output
    assert [path.name for path in folder.iterdir()] == ["Ana.best.scored.jpg"]
