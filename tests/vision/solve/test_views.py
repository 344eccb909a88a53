from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.game.twins import look_alike
from scorer.inputs.found import find_kingdoms
from scorer.measure.seating import view_from_seat
from scorer.measure.truth import load_truth
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.rules.legality import same_kingdom
from scorer.vision.frames import UNIT_CORNERS, project
from scorer.vision.reading import EMPTY_KIND, FACES, Evidence, LeftOut, Obstacle, Reading
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import settle
from scorer.vision.solve import thresholds
from scorer.vision.solve.views import found_elsewhere, merge_views
from scorer.vision.solve.views.matching import best_match
from scorer.vision.solve.views.sight import SeenKingdom
from tests.kingdoms import played, typed
from tests.vision.readings import reading

FULL = "G0 L0 F0 F0 F0 / G0 F0 F0 F1 G0 / G0 S1 C F0 G0 / G0 S2 L0 G2 G1 / F0 L1 L0 G1 W0"
OTHER = "W0 S0 W0 M2 S0 / M1 S1 W0 W0 F0 / M2 S0 C W0 W0 / M2 M3 G0 G0 W1 / W0 W0 S0 S0 G0"
THIRD = "L1 W0 W1 S0 W0 / L0 W1 G2 G0 W0 / L0 W0 W0 W0 W0 / L1 W0 W0 F1 F1 / L0 L0 C L0 L0"
EARLIER = THIRD.replace("C L0 L0", "C . .")
SMALL = "C F1 W0"


def seen(grid, turns=0, colour=None, **view):
    rows = np.rot90(np.array([row.split() for row in grid.split("/")]), -turns)
    chances = tuple(0.997 if one == colour else 0.001 for one in CASTLE_COLOURS) if colour else ()
    return replace(reading(*map(" ".join, rows), **view), colour_chances=chances)


def covered(view, row, col):
    """With something on one square, of which nothing is known."""
    chances, obstacles = view.probabilities.copy(), view.obstacle_chances.copy()
    chances[row + 1, col + 1] = 1e-9
    chances[row + 1, col + 1, : len(FACES)] = 1 / len(FACES)
    obstacles[row + 1, col + 1, Obstacle.THING] = 1
    return replace(view, probabilities=chances, obstacles=obstacles)


def cut(grid, columns, turns=0):
    """With that many columns lost to the photo's left edge."""
    rows = np.rot90(np.array([row.split() for row in grid.split("/")]), -turns)
    return reading(*map(" ".join, rows[:, columns:]), left_edge=0)


def photo_of(kingdoms, opposite=False, colours=(None,) * 4):
    """Kingdoms by their centres on the table, from a seat or from the one across."""
    table = np.array([(-11, -12), (11, -12), (11, 12), (-11, 12)]) * 0.8
    camera = view_from_seat(np.random.default_rng(opposite), table, opposite=opposite)
    views = []
    for (centre, grid), colour in zip(kingdoms.items(), colours, strict=False):
        view = seen(grid, 2 * opposite, colour)
        shape = np.array(view.filled.shape)
        places = (np.indices(shape).transpose(1, 2, 0) - (shape - 1) / 2)[..., None, ::-1]
        corners = (places + UNIT_CORNERS) * (-1 if opposite else 1) + centre
        views.append(replace(view, corners=project(camera.homography, corners) / camera.size))
    return views


def game(*photos):
    return settle([kingdom.reading for kingdom in merge_views(photos)])


def assert_trusted(kingdoms, *grids):
    assert [kingdom.causes for kingdom in kingdoms] == [()] * len(grids)
    assert all(same_kingdom(k.kingdom, typed(g)) for k, g in zip(kingdoms, grids, strict=True))


def test_one_photo_is_passed_through():
    readings = [seen(FULL), seen(FULL)]
    assert [kingdom.reading for kingdom in merge_views([readings])] == readings
    assert merge_views([]) == merge_views([[], []]) == []


@pytest.mark.parametrize("turns", range(4))
def test_each_kingdom_appears_once_as_it_was_first_seen(turns):
    photos = [[seen(FULL), seen(OTHER)], [seen(THIRD), seen(OTHER, turns), seen(FULL, turns)]]
    merged = merge_views(photos)
    assert [[(view.photo, view.kingdom) for view in kingdom.views] for kingdom in merged] == [
        [(0, 0), (1, 2)],
        [(0, 1), (1, 1)],
        [(1, 0)],
    ]
    assert [one.kingdom for one in game(*photos)] == [typed(FULL), typed(OTHER), typed(THIRD)]


@pytest.mark.slow
@given(st.integers(0, 10**6), st.integers(0, 3), st.integers(0, 3))
def test_a_pose_lays_every_square_on_itself_and_no_player_on_another(seed, turns, more_turns):
    chance = Random(seed)
    deck = chance.sample(BASE_BOX, 24)
    one, other = ("/".join(played(deck[n::2], chance).lines()) for n in range(2))
    photos = [[seen(one, turns)], [seen(other)], [seen(one, more_turns, left_edge=-3)]]
    first, second = merge_views(photos)
    assert [view.photo for view in first.views] == [0, 2]
    assert second.reading is photos[1][0]
    for view in first.views:
        own = photos[view.photo][view.kingdom]
        for row, col in np.argwhere(own.filled).tolist():
            fused = first.reading.probabilities[view.pose.apply((row, col))]
            assert fused.argmax() == own.probabilities[row, col].argmax()


@pytest.mark.parametrize("grid", [FULL.replace("S2", "S2~S1"), SMALL])
def test_the_same_photo_twice_changes_nothing(grid):
    once = seen(grid)
    (twice,) = merge_views([[once], [replace(once)], [replace(once)]])
    assert twice.reading.probabilities == pytest.approx(once.probabilities, abs=1e-6)
    assert settle([twice.reading])[0].causes == settle([once])[0].causes


def test_a_second_photo_answers_a_covered_square():
    hidden = covered(seen(OTHER), 1, 1)
    assert game([hidden])[0].needs_review
    for photos in ([hidden], [seen(OTHER, 2)]), ([seen(OTHER, 2)], [hidden]):
        assert_trusted(game(*photos), OTHER)
        assert game(*photos)[0].covered == []


def test_a_clear_photo_overrules_what_was_read_through_a_coin():
    misread = seen(OTHER.replace("S1", "S2"))
    misread = replace(misread, obstacles=covered(misread, 1, 1).obstacles)
    assert_trusted(game([misread], [seen(OTHER, 1)]), OTHER)


def test_the_view_from_across_the_table_answers_for_what_is_behind_the_castle():
    misread = OTHER.replace("S1 W0", "S1 W1")
    (near,), (across,) = photo_of({(0, 0): misread}), photo_of({(0, 0): OTHER}, opposite=True)
    near = replace(near, obstacles=covered(near, 1, 2).obstacles[..., ::-1])
    slanted = [[replace(view, evidence=Evidence(squash=0.7))] for view in (near, across)]
    (kingdom,) = game(*slanted)
    assert kingdom.kingdom == typed(OTHER)
    assert kingdom.reading.evidence.both_sides
    assert Cause.VIEWS_DIFFER not in kingdom.causes


def test_a_place_that_one_photo_never_examined_is_no_disagreement():
    chances = seen(OTHER).probabilities
    chances[5, 5] = np.arange(chances.shape[2]) == EMPTY_KIND
    stored = Reading.from_dict(replace(seen(OTHER), probabilities=chances).to_dict())
    assert_trusted(game([stored], [seen(OTHER, 1)]), OTHER)


def test_of_two_photos_that_disagree_the_one_that_is_clearer_elsewhere_is_shown():
    murky = seen(OTHER.replace("S1", "S2").replace("G0", "G0~G1", 2))
    (kingdom,) = game([murky], [seen(OTHER)])
    assert (kingdom.kingdom, kingdom.causes) == (typed(OTHER), (Cause.VIEWS_DIFFER,))
    assert (1, 1) in kingdom.doubts


def test_a_square_that_both_photos_cover_stays_a_doubt():
    (kingdom,) = game([covered(seen(OTHER), 1, 1)], [covered(seen(OTHER, 2), 3, 3)])
    assert kingdom.needs_review
    assert kingdom.covered == [(1, 1)]


def test_what_the_frame_cut_off_comes_from_another_photo():
    assert Cause.CUT_OFF in game([cut(FULL, 2)])[0].causes
    assert_trusted(game([cut(FULL, 2)], [seen(FULL, 1)]), FULL)
    assert_trusted(game([cut(FULL, 1)], [cut(FULL, 1, turns=2)]), FULL)


def test_a_corner_that_no_photo_shows_is_still_cut_off():
    (kingdom,) = game([cut(FULL, 1)], [cut(FULL, 1, turns=1)])
    assert Cause.CUT_OFF in kingdom.causes


def test_two_clear_photos_that_disagree_become_a_doubt():
    (kingdom,) = game([seen(OTHER)], [seen(OTHER.replace("S1", "S2"), 1)])
    assert Cause.VIEWS_DIFFER in kingdom.causes
    assert {str(kingdom.kingdom.at((1, 1))), *map(str, kingdom.doubts[1, 1])} == {"S1", "S2"}


def test_sending_a_photo_again_does_not_end_a_disagreement():
    (merged,) = merge_views([[seen(OTHER)], [seen(OTHER.replace("S1", "S2"), 1)]])
    (kingdom,) = game([merged.reading], [seen(OTHER)])
    assert Cause.VIEWS_DIFFER in kingdom.causes
    assert (1, 1) in kingdom.doubts


def test_a_clear_photo_overrules_a_poor_one_and_its_causes():
    poor = seen(OTHER.replace("S1", "S2|S1"), square_pixels=16)
    assert_trusted(game([replace(poor, causes=(Cause.TOO_SMALL,))], [seen(OTHER, 3)]), OTHER)


def test_a_cause_stays_while_only_its_photo_shows_some_squares():
    (kingdom,) = game([replace(seen(FULL), causes=(Cause.BLURRED,))], [cut(FULL, 1)])
    assert kingdom.causes == (Cause.BLURRED,)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (seen(EARLIER, colour="blue"), seen(THIRD, 1, "blue")),
        (seen(SMALL), seen(SMALL, 1)),
        (seen(FULL, colour="pink"), seen(FULL, colour="green")),
    ],
    ids=["an earlier stage", "too small to tell", "another castle"],
)
def test_what_may_be_two_kingdoms_stays_apart_and_asks(one, other):
    assert [Cause.SEEN_TWICE in k.causes for k in game([one], [other])] == [False, True]


def test_players_with_different_kingdoms_are_left_alone():
    photos = [[seen(grid)] for grid in (FULL, OTHER, THIRD, SMALL, "C L0 L0")]
    assert [[kingdom.reading] for kingdom in merge_views(photos)] == photos


@pytest.mark.parametrize(("place", "count"), [((0, -7), 2), ((7, 0), 3)])
def test_a_small_kingdom_is_known_by_its_place_beside_a_shared_one(place, count):
    first = photo_of({(0, 7): FULL, (0, -7): SMALL})
    assert len(merge_views([first, photo_of({(0, 7): FULL, place: SMALL}, opposite=True)])) == count


def test_a_misread_castle_is_known_by_its_place_and_loses_its_colour():
    table = {(0, 7): FULL, (0, -7): OTHER}
    kingdoms = game(
        photo_of(table, False, ("blue", "pink")), photo_of(table, True, ("blue", "green"))
    )
    assert [kingdom.castle_colour for kingdom in kingdoms] == ["blue", None]


def test_a_merged_reading_can_be_stored_and_merged_again():
    photos = [[covered(seen(OTHER), 1, 1)], [cut(OTHER, 2)], [seen(OTHER, 3, "pink")]]
    (so_far,) = merge_views(photos[:2])
    assert settle([so_far.reading])[0].needs_review
    kingdoms = game([Reading.from_dict(so_far.reading.to_dict())], photos[2])
    assert_trusted(kingdoms, OTHER)
    assert kingdoms[0].castle_colour == "pink"


def test_an_empty_reading_is_like_no_other():
    nothing = seen(FULL).probabilities * 0
    nothing[..., EMPTY_KIND] = 1
    assert len(merge_views([[replace(seen(FULL), probabilities=nothing)], [seen(FULL)]])) == 2


@pytest.mark.parametrize(
    ("second_photo", "is_found"),
    [
        ({(0, 7): FULL, (0, -7): OTHER}, True),
        ({(0, 7): FULL, (7, 0): OTHER}, False),
        ({(0, 7): FULL}, False),
        ({(0, -7): OTHER}, False),
    ],
    ids=["read there", "read elsewhere", "not read", "no kingdom in common"],
)
def test_a_left_out_player_is_found_in_another_photo(second_photo, is_found):
    near, far = photo_of({(0, 7): FULL, (0, -7): OTHER})
    left_out = LeftOut.around(far.corners[far.filled].reshape(-1, 2), needs_review=True)
    photos = [[near], photo_of(second_photo, opposite=True)]
    assert found_elsewhere(left_out.outline, 0, photos, merge_views(photos)) == is_found


def close_up(grid):
    """A photo that shows nothing beyond the kingdom's own squares."""
    view = seen(grid)
    return replace(view, in_view=view.filled.astype(float))


def mirrored(grid):
    return " / ".join(" ".join(row.split()[::-1]) for row in grid.split("/"))


@pytest.mark.parametrize("grid", [FULL, "G0 L0 F0 F0 S2 / G0 F0 F0 F1 C / G0 S1 W0 F0 M2"])
def test_a_mirrored_close_up_is_not_joined_on_beside_the_first(grid):
    assert len(merge_views([[close_up(grid)], [close_up(mirrored(grid))]])) == 2


def test_close_ups_that_agree_along_one_edge_are_neither_merged_nor_suspected():
    follows = FULL.split(" / ")[-1] + " / " + OTHER.partition(" / ")[2]
    merged = merge_views([[close_up(FULL)], [close_up(follows)]])
    assert [one.reading.evidence.seen_twice for one in merged] == [False, False]


def test_one_players_views_merge_though_a_domino_was_added():
    photos = [[seen(EARLIER)], [seen(THIRD)]]
    assert len(merge_views(photos)) == 2
    (merged,) = merge_views(photos, one_owner=True)
    assert merged.reading.evidence.views_differ
    assert len(merge_views([[seen(FULL)], [seen(THIRD)]], one_owner=True)) == 2


@pytest.mark.slow
def test_cropped_photos_are_twins_only_when_their_labels_are(shared_data):
    truths = load_truth(shared_data / "photos" / "cropped.jsonl")
    read = [SeenKingdom(find_kingdoms(str(one.path)).readings[0], 0, 0) for one in truths]
    for (one, first), (other, second) in combinations(zip(truths, read, strict=True), 2):
        match = best_match(first, second)
        if look_alike(one.kingdoms[0].kingdom, other.kingdoms[0].kingdom):
            assert match.is_convincing, (one.name, other.name)
        elif match:
            support = max(match.support, match.squares_support)
            assert support < thresholds.SUSPICIOUS_SUPPORT_NATS, (one.name, other.name)
