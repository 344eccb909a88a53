"""A box that was taught from real photos, recoloured so that the networks do not know them."""

import pytest

import scorer
from scorer.measure.folders import load_labelled
from scorer.rules.legality import same_kingdom
from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.teaching.checking import can_be_built
from scorer.teaching.learning import teach
from scorer.teaching.lessons import Lesson, lessons_in
from scorer.vision.decode.photo import open_photo
from tests.kingdoms import typed
from tests.teaching.recolouring import recoloured, truth_lines


@pytest.fixture(scope="module")
def truths(shared_data, tmp_path_factory):
    """One whole game, the same again with its castles standing, and another game."""
    photos = shared_data / "photos"
    lines = truth_lines(photos / "cropped.jsonl")
    return load_labelled(recoloured(lines[:8] + lines[16:20], photos, tmp_path_factory.mktemp("a")))


@pytest.fixture(scope="module")
def lessons(truths):
    typed = ((one.path, one.kingdoms[0].kingdom) for one in truths[:4])
    return [lessons_in(open_photo(path), [(kingdom, None)])[0] for path, kingdom in typed]


@pytest.fixture(scope="module")
def box(lessons):
    box, disputes = teach(lessons, KINGDOMINO)
    assert (disputes, box.unshown) == ([], [])
    return box


def read(truth, box):
    return scorer.score_photo(truth.path, box=box).kingdoms[0]


def test_another_game_is_mostly_exact_and_otherwise_asked_about(truths, box):
    results = [(read(truth, box), truth.kingdoms[0].kingdom) for truth in truths[8:]]
    wrong = [result for result, true in results if not same_kingdom(result.kingdom, true)]
    assert [result.needs_review for result in wrong] in ([], [True])


def test_bare_wood_is_no_field_of_wheat_and_a_field_is_no_gap(truths, box):
    for truth in truths[8:]:
        seen, true = read(truth, box).kingdom, truth.kingdoms[0].kingdom
        assert len([*seen.squares()]) == len([*true.squares()])


@pytest.mark.parametrize("name", ["cropped/18.jpg", "table/single-a.jpg", "table/duel-a.jpg"])
def test_known_artwork_reads_as_it_does_without_the_box(shared_data, box, name):
    photo = shared_data / "photos" / name
    assert scorer.score_photo(photo, box=box).to_dict() == scorer.score_photo(photo).to_dict()


def test_the_solitaire_reads_with_the_box(truths, box):
    (era,) = scorer.score_solitaire([truths[0].path], box=box).eras
    faces = era.seen.table.mapped(lambda square: square.face)
    assert same_kingdom(faces, truths[0].kingdoms[0].kingdom)


@pytest.mark.parametrize(
    ("number", "place", "slip"),
    [(0, (1, 3), "F0"), (3, (1, 2), "G1"), (1, (3, 1), "L1")],
    ids=["a crown left out", "a crown too few", "the only mine with three"],
)
def test_a_slip_in_a_lesson_gives_no_wrong_total_in_silence(truths, lessons, number, place, slip):
    wrong = lessons[number].kingdom.with_square(place, typed(f"C {slip}").at((0, 1)))
    assert can_be_built(wrong, KINGDOMINO)
    taught = [Lesson(wrong, one.crops) if one is lessons[number] else one for one in lessons]
    box, disputes = teach(taught, KINGDOMINO)
    assert (number, place) in [(one.lesson, one.place) for one in disputes]
    later = truths[4 + number]
    result = read(later, box)
    assert result.needs_review or result.total == later.kingdoms[0].total


def test_a_face_that_was_never_shown_is_asked_about(truths, lessons):
    box, _ = teach([lessons[0], *lessons[2:]], KINGDOMINO)
    assert {"M1", "M2", "M3"} <= set(map(str, box.unshown))
    assert read(truths[5], box).needs_review


def test_kingdoms_of_unknown_artwork_stay_apart_without_a_box(truths):
    game = scorer.score_game([one.path for one in truths[:4]])
    assert (len(game.ranking), game.winner_certain) == (4, False)
