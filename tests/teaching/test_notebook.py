import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_notebook_runs_from_photos_to_a_matrix(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(ROOT / "docs")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    names = {}
    for cell in json.loads(Path("teaching.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert int(re.search(r"(\d+) of 25 squares are right", capsys.readouterr().out)[1]) > 20
    assert names["matrix"].exists()
