"""The library beyond a photo's file: pixels, games, the side games, and showing results."""

import io
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import scorer
from scorer.vision import pipeline
from scorer.vision.reading import LeftOut


@pytest.fixture(scope="module")
def picture(samples):
    with Image.open(samples / "kingdom.jpg") as image:
        return image.convert("RGB")


@pytest.fixture(scope="module")
def read(samples):
    return scorer.score_photo(samples / "kingdom.jpg")


def grids(result):
    return [kingdom.grid for kingdom in result.kingdoms]


def turned_with_exif(image):
    turned = image.transpose(Image.Transpose.ROTATE_90)
    turned.getexif()[274] = 6
    return turned


def test_the_public_names_are_those_in_the_docs(samples):
    docs = (samples.parent / "docs/python.md").read_text("utf-8")
    assert {"KingdomResult", "ScoreResult", "ScorerError", "score_photo"} < set(scorer.__all__)
    for name in scorer.__all__:
        assert getattr(scorer, name).__name__ == name
        assert f"`{name}" in docs


@pytest.mark.parametrize(
    "form",
    [
        np.asarray,
        turned_with_exif,
        lambda image: np.asarray(image.convert("RGBA")) / 255,
        lambda image: np.asarray(image).astype(np.uint16) * 257,
    ],
)
def test_pixels_score_as_their_file(picture, read, form):
    result = scorer.score_photo(form(picture))
    assert (grids(result), result.needs_review, result.source) == (grids(read), False, "<photo>")


def test_an_open_file_scores_under_its_name(samples, read):
    with (samples / "kingdom.jpg").open("rb") as file:
        assert scorer.score_photo(file).to_dict() == read.to_dict()
        assert not file.closed


def test_the_json_has_the_corners_of_each_square_of_a_photo(read):
    (result,) = read.kingdoms
    corners = json.loads(json.dumps(result.to_dict()))["corners"]
    assert np.allclose(corners, result.corners, atol=1e-4)
    unseen = replace(result, corners=np.full((1, 1, 4, 2), np.nan))
    assert unseen.to_dict()["corners"] == [[None]]
    assert scorer.score_text("C W0 W0").kingdoms[0].to_dict()["corners"] is None


def test_opencvs_order_is_taken_when_said_and_flagged_when_not(picture, read):
    bgr = np.asarray(picture)[..., ::-1]
    said, unsaid = scorer.score_photo(bgr, bgr=True), scorer.score_photo(bgr)
    assert (grids(said), said.needs_review) == (grids(read), False)
    assert (grids(unsaid), unsaid.needs_review) == (grids(read), True)
    assert "bgr=True" in unsaid.warnings[0]


@pytest.mark.parametrize(
    ("call", "value", "error", "words"),
    [
        (scorer.score_photo, None, TypeError, "imread"),
        (scorer.score_photo, 3, TypeError, "got int"),
        (scorer.score_photo, io.StringIO("C"), TypeError, "binary"),
        (scorer.score_photo, np.zeros((3, 64, 64)), ValueError, r"got \(3, 64, 64\)"),
        (scorer.score_photo, np.full((9, 9, 3), np.nan), ValueError, "0 to 255"),
        (scorer.score_photo, np.zeros((9, 9, 3), bool), TypeError, "got bool"),
        (scorer.score_photo, np.zeros((0, 9, 3)), scorer.ScorerError, "no pixels"),
        (scorer.score_text, {"a": 1}, TypeError, "got dict"),
        (scorer.score_game, 3, TypeError, "sequence"),
        (scorer.score_game, [3], TypeError, "got int"),
        (scorer.score_solitaire, ["a.jpg"] * 5, ValueError, "1 to 4 photos"),
        (scorer.score_sheep, "a.jpg", scorer.ScorerError, "not read from photos"),
    ],
)
def test_a_wrong_value_is_named(call, value, error, words):
    with pytest.raises(error, match=words):
        call(value)


def test_a_results_grid_goes_back_in(read):
    (kingdom,) = read.kingdoms
    for rows in (kingdom.grid, [row.split() for row in kingdom.grid], kingdom.kingdom.rows):
        assert grids(scorer.score_text(rows)) == [kingdom.grid]


def test_the_dominoes_are_named():
    (kingdom,) = scorer.score_text("C M3 W0").kingdoms
    assert kingdom.dominoes == (scorer.LaidDomino(48, ((0, 1), (0, 2))),)
    assert scorer.score_text("C M3 M3").kingdoms[0].dominoes == ()


def test_a_game_takes_every_kind_of_input_in_order(samples, read):
    photo = (samples / "kingdom.jpg").read_bytes()
    game = scorer.score_game(["C W1 F0", photo, samples / "game/blue.txt", ["C", "M3", "W0"], b"C"])
    assert [(one.player, one.total) for one in game.in_order] == [
        ("Player 1", 1),
        (read.kingdoms[0].castle_colour.capitalize(), read.kingdoms[0].total),
        ("blue", 16),
        ("Player 4", 3),
        ("Player 5", 0),
    ]


def test_a_bad_input_makes_a_game_provisional_and_the_rest_are_ranked():
    game = scorer.score_game({"Ann": "C W1 F0", "Bo": "gone.jpg", "Cy": "C X9"})
    assert (repr(game), len(game.failures)) == ("<GameResult Ann 1, needs review>", 2)


def test_views_are_merged_but_named_players_and_typed_kingdoms_never(samples):
    photo = samples / "kingdom.jpg"
    (entry,) = scorer.score_game([photo, photo.read_bytes()]).ranking
    assert entry.sources == (str(photo), "<photo>")
    named = scorer.score_game({"Ann": photo, "Bo": photo})
    assert [(one.player, one.result.needs_review) for one in named.ranking] == [
        *(("Ann", True), ("Bo", True))
    ]
    assert len(scorer.score_game(["C W1 F0", "C W1 F0"]).ranking) == 2


@pytest.mark.parametrize("may_be_a_player", [True, False])
def test_what_a_photo_left_out_is_a_warning_and_may_ask_for_review(
    monkeypatch, samples, may_be_a_player
):
    left_out = LeftOut.around(np.array([(0, 0), (0.05, 0.05)]), needs_review=may_be_a_player)
    read_table = pipeline.read_table
    monkeypatch.setattr(
        pipeline, "read_table", lambda p: replace(read_table(p), left_out=(left_out,))
    )
    line = scorer.score_photo(samples / "kingdom.jpg").to_dict()
    assert (line["needs_review"], line["warnings"]) == (may_be_a_player, [left_out.message])
    assert not line["kingdoms"][0]["needs_review"]
    assert scorer.score_game([samples / "kingdom.jpg"]).needs_review == may_be_a_player


def test_the_side_games_take_a_path_or_its_text(samples):
    game, field = samples / "solitaire/game.txt", samples / "sheep/field.txt"
    answer = json.loads((samples / "solitaire/answer.json").read_text())
    for given in (game, str(game), game.read_text(), game.read_text().splitlines()):
        assert scorer.score_solitaire(given).total == answer["total"]
    result = scorer.score_sheep(field.read_text(), players=["blue", "red"], bonuses={"pink": 2})
    assert repr(result) == "<SheepResult pink 7, blue 5>"


def test_the_solitaire_takes_arrays_in_either_order(samples):
    with Image.open(samples / "solitaire/era1.jpg") as image:
        bgr = np.asarray(image)[..., ::-1]
    from_file = scorer.score_solitaire([samples / "solitaire/era1.jpg"])
    assert scorer.score_solitaire([bgr]).points == from_file.points


@pytest.mark.slow
def test_every_result_draws_and_shows_itself(samples, read):
    results = [
        read,
        read.kingdoms[0],
        scorer.score_text("C W0+farmer M3g"),
        scorer.score_game({"<b>Zoé": "C W1 F0", "Bo": samples / "game/blue.txt"}),
        scorer.score_game([]),
        scorer.score_solitaire(samples / "solitaire/game.txt"),
        scorer.score_sheep(samples / "sheep/field.txt"),
    ]
    for result in results:
        assert len(result.draw().getcolors(1 << 24)) > 2
        assert len(repr(result)) < 100 + len(str(samples))
        assert "data:image/jpeg" in result._repr_html_()
    assert "&lt;b&gt;Zoé" in results[3]._repr_html_()
    assert "<b>Zoé" not in results[3]._repr_html_()


def test_a_result_outlives_its_photo_and_crosses_processes(samples, tmp_path, read):
    (tmp_path / "a.jpg").write_bytes((samples / "kingdom.jpg").read_bytes())
    result = pickle.loads(pickle.dumps(scorer.score_photo(tmp_path / "a.jpg")))
    (tmp_path / "a.jpg").unlink()
    assert result.kingdoms == read.kingdoms
    assert result.draw().width < read.draw().width
