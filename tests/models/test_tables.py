import json

import numpy as np
import pytest

from models.render.layout import deal, shuffled_deck
from models.training.examples import PHOTOS_A_TRACE, example_files, load_example, trace_examples
from scorer.measure.truth import load_truth
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.legality import misplaced_squares
from scorer.rules.tiling import find_tiling
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import depth_inside
from scorer.vision.read.classify import classify
from scorer.vision.read.crops import square_crops
from scorer.vision.reading import FACES, HALVES, KINDS


def test_dealt_kingdoms_obey_the_rules_and_are_nearly_full():
    rng = np.random.default_rng(0)
    layouts = [deal(rng, shuffled_deck(rng), 5, 12) for _ in range(20)]
    assert not any(misplaced_squares(one.squares(), BASE_BOX) for one in layouts)
    assert np.mean([len(one.dominoes) for one in layouts]) > 11


@pytest.mark.slow
@pytest.mark.usefixtures("assets")
def test_an_unfinished_table_and_its_draft_rows_come_from_one_box(
    shared_data, tmp_path, monkeypatch
):
    from models.tables import main

    arguments = [str(shared_data), str(tmp_path), "--tables", "1", "--unfinished"]
    monkeypatch.setattr("sys.argv", ["tables", *arguments])
    main()
    (truth,) = load_truth(tmp_path / "truth.jsonl")
    spares = json.loads((tmp_path / "truth.jsonl").read_text())["spares"]
    left = list(BASE_BOX)
    for spare in spares:
        left.remove(next(one for one in left if " ".join(map(str, one)) == spare))
    assert spares and truth.path.stat().st_size > 100_000
    assert len({true.castle for true in truth.kingdoms}) == 2
    assert find_tiling([dict(true.kingdom.squares()) for true in truth.kingdoms], left).pairs


@pytest.mark.slow
@pytest.mark.usefixtures("assets")
def test_training_examples_are_labelled_as_their_pictures_show(shared_data, tmp_path):
    trace_examples(shared_data, tmp_path, scenes=1, jobs=1)
    examples = [load_example(path) for path in example_files(tmp_path / "train")]
    assert len(examples) == PHOTOS_A_TRACE
    agreeing = []
    for example in examples:
        photo, truth = Photo.from_pixels(example.pixels), example.truth
        known = truth[truth["half"] >= 0]
        assert [HALVES[half] for half in known["half"]] == [KINDS[kind] for kind in known["kind"]]
        shown = (depth_inside(example.frames, photo.size) > 0.5) & (truth["kind"] < len(FACES))
        if shown.any():
            seen = classify(square_crops(photo, example.frames[shown]))
            agreeing += list(seen.kinds.argmax(axis=1) == truth["kind"][shown])
    assert np.mean(agreeing) > 0.7
