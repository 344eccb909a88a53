import pytest
from models.seat_tables import main, write_games
from PIL import Image

from models.pictures.assets import load_assets
from scorer.measure.truth import load_truth
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from scorer.rules.tiling import find_tiling


@pytest.mark.slow
def test_a_table_has_one_truth_for_both_its_views(shared_data, tmp_path):
    write_games(load_assets(shared_data, held_out=True), tmp_path, 1, seed=5, opposite=True)
    (one,), (two,) = (load_truth(tmp_path / f"{name}.jsonl") for name in ("truth", "two-views"))
    assert (one.path, one.kingdoms, one.other_views) == (two.path, two.kingdoms, ())
    assert len({true.castle for true in one.kingdoms}) == 2
    assert find_tiling([dict(true.kingdom.squares()) for true in one.kingdoms], BASE_BOX).pairs
    for photo in (two.path, *two.other_views):
        with Image.open(photo) as image:
            assert max(image.size) == 3000
    assert two.path.read_bytes() != two.other_views[0].read_bytes()


@pytest.mark.slow
def test_queendomino_kingdoms_come_from_its_own_box(shared_data, tmp_path, monkeypatch):
    arguments = [str(shared_data), str(tmp_path), "--edition", "queendomino", "--tables", "2"]
    monkeypatch.setattr("sys.argv", ["seat_tables", *arguments])
    main()
    for truth in load_truth(tmp_path / "truth.jsonl"):
        (true,) = truth.kingdoms
        assert true.castle is None
        assert "T0" in " ".join(true.kingdom.lines())
        assert find_tiling([dict(true.kingdom.squares())], QUEENDOMINO.box).pairs
