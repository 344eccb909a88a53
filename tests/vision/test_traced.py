"""What the reader makes of things that lie on and around a kingdom, in traced pictures."""

import numpy as np
import pytest

from models.render.clutter import add_clutter, add_hand
from models.render.layout import DominoLayout, Laid, deal, shuffled_deck
from models.render.pieces import SPARE, add_castle, add_domino, add_draft_row, add_king, add_kingdom
from models.render.tabletop import THICKNESS, Tabletop
from scorer.common.errors import ScorerError
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.legality import same_kingdom
from scorer.vision.decode.photo import Photo
from scorer.vision.pipeline import read_table
from scorer.vision.reading import TableReading
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import settle

pytestmark = pytest.mark.slow
MIDDLE = np.zeros(2)


@pytest.fixture
def table(request):
    return Tabletop(np.random.default_rng(list(request.node.name.encode())))


@pytest.fixture
def read(assets, table):
    from models.render.games import box_of, photograph_alone

    def photographed(margin=0.4):
        pixels = photograph_alone(box_of(table.rng, assets, "first"), table, 10, margin)
        try:
            return read_table(Photo.from_pixels(pixels))
        except ScorerError:
            return TableReading(())

    return photographed


def trusted(found):
    return [one.kingdom for one in settle(found.kingdoms) if not one.needs_review]


def with_kingdom(table, deck, at=MIDDLE, player=0, **laying):
    layout = deal(table.rng, deck, 5, 12)
    add_kingdom(table, layout, np.array(at), 0, player, **laying)
    return layout.kingdom()


def test_a_heap_of_dominoes_gets_no_trusted_score(table, read):
    add_castle(table, 0, np.array([3.0, 0]), 0, SPARE, standing=False)
    for height, number in enumerate(shuffled_deck(table.rng)[:30]):
        at, angle = table.rng.normal(0, 1.8, 2), table.rng.uniform(0, 7)
        add_domino(table, number, at, angle, SPARE, height * THICKNESS / 10)
    assert trusted(read()) == []


@pytest.mark.parametrize(("count", "castle"), [(12, None), (24, (0, -1)), (48, (0, -1))])
def test_the_deck_in_rows_gets_no_trusted_score(table, read, count, castle):
    rows = [Laid(n + 1, (n // 4, n % 4 * 2), (n // 4, n % 4 * 2 + 1)) for n in range(count)]
    add_kingdom(table, DominoLayout(rows, castle), MIDDLE, 0, 0, standing=False)
    assert trusted(read()) == []


def test_slipped_dominoes_a_king_and_clutter_leave_the_kingdom_as_it_is(table, read):
    deck = shuffled_deck(table.rng)
    kingdom = with_kingdom(table, deck, slips=3)
    add_king(table, table.centres(0)[5])
    add_clutter(table, 15, MIDDLE, 5, deck)
    (found,) = settle(read().kingdoms)
    assert same_kingdom(found.kingdom, kingdom)


def test_a_draft_row_is_no_player_and_its_dominoes_are_named(table, read):
    deck = shuffled_deck(table.rng)
    kingdom = with_kingdom(table, deck)
    add_draft_row(table, deck[:4], np.array([4.0, 0]), 0, 0.15, kings=0)
    found = read()
    assert [same_kingdom(one, kingdom) for one in trusted(found)] == [True]
    assert found.left_out == ()
    assert sorted(sorted(map(str, one.faces)) for one in found.spares) == sorted(
        sorted(map(str, BASE_BOX[number - 1])) for number in deck[:4]
    )


def test_kingdoms_that_nearly_touch_are_two_players(table, read):
    deck = shuffled_deck(table.rng)
    kingdoms = [with_kingdom(table, deck, (5.4 * n, 1.5 * n), n) for n in range(2)]
    found = sorted(settle(read().kingdoms), key=lambda one: same_kingdom(one.kingdom, kingdoms[1]))
    assert [same_kingdom(one.kingdom, true) for one, true in zip(found, kingdoms, strict=True)] == [
        True
    ] * 2


def test_a_hand_over_a_kingdom_is_asked_about(table, read):
    with_kingdom(table, shuffled_deck(table.rng))
    add_hand(table, np.array([0.3, 1.2]), 0)
    (found,) = settle(read().kingdoms)
    assert Cause.COVERED in found.causes
