from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import webapp
from scorer.measure.copies.cutouts import cut_out
from scorer.measure.copies.sprites import PIXELS_A_SQUARE
from scorer.measure.copies.suites import named_suite, symbols_suite
from scorer.measure.truth import TrueKingdom, Truth
from scorer.rules.scoring import score_kingdom
from scorer.vision.decode.photo import open_photo
from tests.kingdoms import typed

SIDE, BORDER = 60, 90
GRIDS = [
    "G0 L0 F0 F0 F0 / G0 F0 F0 F1 G0 / G0 S1 C F0 G0 / G0 S2 L0 G2 G1 / F0 L1 L0 G1 W0",
    "W0 S0 W0 M2 S0 / M1 S1 W0 W0 F0 / M2 S0 C W0 W0 / M2 M3 G0 G0 W1 / W0 W0 S0 S0 G0",
    "L1 W0 W1 S0 W0 / L0 W1 G2 G0 W0 / L0 W0 W0 W0 W0 / L1 W0 W0 F1 F1 / L0 L0 C L0 L0",
    "S2 W1 F0 F0 F0 / W0 W0 F1 F0 F0 / M0 W1 C F0 L1 / W0 F1 F0 F1 L0 / L0 L0 L1 F0 L1",
]
DUEL = " / ".join(["W0 " * 7] * 3 + ["W0 W0 W0 C W0 W0 W0"] + ["W0 " * 7] * 3)


def labelled(folder, name, grid, label_error=0):
    """A kingdom whose squares are magenta, which no drawn table is."""
    kingdom = typed(grid)
    right, bottom = BORDER + SIDE * kingdom.width, BORDER + SIDE * kingdom.height
    picture = Image.new("RGB", (right + BORDER, bottom + BORDER), (90, 110, 90))
    picture.paste((250, 0, 250), (BORDER, BORDER, right, bottom))
    picture.save(folder / f"{name}.png")
    corners = np.array([(BORDER, BORDER), (right, BORDER), (right, bottom), (BORDER, bottom)])
    corners = tuple(map(tuple, (corners + label_error * SIDE).tolist()))
    true = TrueKingdom(kingdom, score_kingdom(kingdom).total, corners=corners, castle="blue")
    return Truth(name, folder / f"{name}.png", (true,))


@pytest.fixture(scope="module")
def truths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    return [labelled(folder, str(index), grid) for index, grid in enumerate([*GRIDS, DUEL])]


def made(truths, suite, kind, total=3, seed=0):
    suite = named_suite(suite, truths) if isinstance(suite, str) else symbols_suite(suite)
    plans = suite.plans_in_all(truths, [kind], total, seed)
    copies = [copy for plan in plans for copy in suite.make(*plan)]
    assert len({copy.name for copy in copies}) == total
    return copies


def is_tile(copy):
    pixels = open_photo(copy.jpeg).pixels(5000).astype(int)
    return (pixels[..., [0, 2]].min(axis=2) - pixels[..., 1] > 150).astype(np.uint8)


def blocks(copy):
    """Each block of tiles, largest first: its area, and whether it touches the frame."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(is_tile(copy))
    border = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    found = [(area, label in border) for label, area in enumerate(stats[:, 4]) if label]
    return sorted((block for block in found if block[0] > 400), reverse=True)


def test_a_cut_out_follows_the_tiles_where_the_corners_are_a_little_off(tmp_path):
    pixels = cut_out(labelled(tmp_path, "a", GRIDS[0], label_error=0.12)).pixels
    magenta = (pixels[..., 3] > 230) & (pixels[..., 1] < 50)
    assert magenta.sum() / PIXELS_A_SQUARE**2 == pytest.approx(25, abs=0.6)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_a_seated_table_shows_different_kingdoms_whole_and_apart(truths, players):
    (table,) = made(truths, "seated", f"seated-{players}", 1)
    assert sorted(open_photo(table.jpeg).size) == [2250, 3000]
    assert [is_cut for _, is_cut in blocks(table)] == [False] * players
    assert len({true.kingdom for true in table.kingdoms}) == players
    assert {true.castle for true in table.kingdoms} == {None}


@pytest.mark.parametrize(
    "kind", ["coin", "king", "giant", "token", "tile", "finger", "paper", "glare-spot"]
)
def test_a_thing_covers_about_one_square_and_changes_no_truth(truths, kind):
    for copy in made(truths[:1], "covered", kind):
        assert 0.04 < 25 - is_tile(copy).sum() / SIDE**2 < 1.8
        assert copy.kingdoms == truths[0].kingdoms


@pytest.mark.parametrize(
    ("suite", "kind", "least", "most", "counted"),
    [
        ("covered", "clipped", 0.87, 1, 2),
        ("covered", "half-out", 0.57, 0.87, 2),
        ("edges", "strip", 0.08, 0.32, 1),
    ],
)
def test_a_neighbour_counts_when_half_of_it_shows(truths, suite, kind, least, most, counted):
    for copy in made(truths[:4], suite, kind):
        (whole, is_cut), (shown, neighbour_is_cut) = blocks(copy)
        assert (is_cut, neighbour_is_cut) == (False, True)
        assert least < shown / whole < most
        assert len(copy.kingdoms) == counted


def test_a_discard_sticks_out_of_a_five_by_five_and_is_not_in_its_truth(truths):
    for copy in made(truths, "edges", "discard", 4):
        tiles = is_tile(copy)
        _, (width, height), _ = cv2.minAreaRect(cv2.findNonZero(tiles))
        assert max(width, height) / (tiles.sum() / 27) ** 0.5 > 5.8
        assert copy.kingdoms[0].kingdom in map(typed, GRIDS)


def test_a_draft_row_lies_apart_from_the_kingdom(truths):
    for copy in made(truths[:4], "edges", "draft-row"):
        (kingdom, _), *row = blocks(copy)
        assert 4 < sum(area for area, _ in row) / kingdom * 25 < 8.3


@pytest.mark.parametrize("kind", ["print", "blue-cloth"])
def test_a_kingdom_on_a_misleading_surface_is_whole(truths, kind):
    for copy in made(truths, "edges", kind, 2):
        assert [is_cut for _, is_cut in blocks(copy)] == [False]


def test_a_cut_duel_runs_out_of_the_frame_and_expects_no_trusted_score(truths):
    for copy in made(truths, "edges", "cut-duel"):
        assert [is_cut for _, is_cut in blocks(copy)] == [True]
        assert copy.kingdoms == ()


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [("court-tiles", 0.4, 2.6), ("court-tokens", 0.9, 6), ("gems", 0.3, 1.6)],
)
def test_the_pages_own_symbols_are_drawn_on_the_squares(truths, kind, least, most):
    for copy in made(truths[:1], Path(webapp.__file__).parent / "kingdomino" / "expansions", kind):
        assert least < 25 - is_tile(copy).sum() / SIDE**2 < most
        assert copy.kingdoms == truths[0].kingdoms


def test_a_seed_repeats_its_pictures(truths):
    first = made(truths, "edges", "draft-row", 2)
    cut_out.cache_clear()
    assert (
        made(truths, "edges", "draft-row", 2) == first != made(truths, "edges", "draft-row", 2, 1)
    )


def test_a_photo_gets_only_the_kinds_that_it_suits(truths):
    unlocated = Truth("a", truths[0].path, (TrueKingdom(typed(GRIDS[0]), 36),))
    suite = named_suite("edges", truths)
    plans = suite.plans([truths[0], truths[4], unlocated], ["discard", "cut-duel"], None, 0)
    assert [(plan.kinds, plan.copies) for _, plan in plans] == [
        (("discard",), 2),
        (("cut-duel",), 2),
    ]


@pytest.mark.parametrize("kind", ["hand", "phone", "paper"])
def test_a_cover_hides_one_domino_and_changes_no_truth(truths, kind):
    for copy in made(truths[:1], "hidden", kind):
        assert 1.9 < 25 - is_tile(copy).sum() / SIDE**2 < 2.9
        assert copy.kingdoms == truths[0].kingdoms


@pytest.mark.slow
def test_a_real_gap_takes_one_domino_out_of_the_truth(truths):
    for copy in made(truths[:1], "gaps", "plain", 2):
        assert len(list(copy.kingdoms[0].kingdom.squares())) == 23
