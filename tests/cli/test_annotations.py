import pytest
from PIL import Image


@pytest.fixture
def picture(samples):
    return (samples / "kingdom.jpg").read_bytes()


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("command", ["score", "game"])
def test_each_reading_is_written_to_be_scored_again(run_json, samples, tmp_path, command):
    (scored,) = run_json("score", samples / "whole-table.jpg")
    run_json(command, samples / "whole-table.jpg", "--annotate", "out")
    with Image.open(tmp_path / "out/whole-table.scored.jpg") as drawn:
        drawn.load()
    again = [line["kingdoms"][0]["grid"] for line in run_json("score", "out")]
    assert again == [kingdom["grid"] for kingdom in scored["kingdoms"]]


def test_two_inputs_of_one_name_keep_both_results(run_json, write, picture, tmp_path):
    run_json(
        "score", write("a/image.jpg", picture), write("b/image.jpg", picture), "--annotate", "out"
    )
    for folder in "ab":
        assert names(tmp_path / "out" / folder) == ["image.scored.jpg", "image.scored.txt"]


@pytest.mark.parametrize("folder", ["in", "in/out"])
def test_a_second_run_overwrites_nothing_and_passes_over_the_first(
    run_json, write, picture, folder
):
    photo = write("in/a.jpg", picture)
    first = run_json("score", "in", "--annotate", folder)
    mended = write(f"{folder}/a.scored.txt", "C M3 W0")
    assert run_json("score", "in", "--annotate", folder) == first
    assert (photo.read_bytes(), mended.read_text()) == (picture, "C M3 W0")
    assert "a-2.scored.txt" in names(mended.parent)


def test_the_longest_name_still_gets_its_annotation(run_json, write, picture, tmp_path):
    run_json("score", write("é" * 125 + ".jpg", picture), "--annotate", "out")
    assert names(tmp_path / "out") == ["é" * 100 + ".scored.jpg", "é" * 100 + ".scored.txt"]
