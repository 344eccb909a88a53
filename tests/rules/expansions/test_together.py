import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer import score_text
from scorer.notation.grids import parse_kingdom
from scorer.rules.expansions import EXPANSIONS
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options
from scorer.rules.rulesets import EVERY_RULEBOOK, MARKS, QUESTS
from scorer.rules.scoring import score_kingdom
from tests.kingdoms import played, typed


def test_all_three_and_the_bonuses_add_up():
    grid = "W0+token W0+farmer F1+gem2 \n W0+building C G0+king \n M3g+gem1 L1+skull G0+building2"
    (result,) = score_text(grid, middle_kingdom=True, quests=["local-business:wheat"]).kingdoms
    assert [territory.points for territory in result.territories] == [3, 3, 4, 3, 0]
    assert result.bonuses == {
        "court:farmer": 6,
        "court:king": 6,
        "middle_kingdom": 10,
        "local_business:wheat": 15,
    }
    assert result.total == 50


@pytest.mark.parametrize("expansion", EXPANSIONS, ids=repr)
def test_a_mark_brings_its_expansion_into_play(expansion):
    for mark in expansion.marks:
        assert Options().for_game([typed(f"C W0+{mark.name}")]).expansions == (expansion,)


def test_no_two_marks_share_a_name():
    marks = {
        (one, one.label) for book in EVERY_RULEBOOK for one in book.marks if not one.castle_only
    }
    assert len(MARKS) == len(marks)


@st.composite
def marked_kingdoms(draw):
    """Played by the rules, with any marks anywhere, the castle included."""
    chance = random.Random(draw(st.integers(0, 999)))
    squares = dict(played(chance.sample(Options().box, 8), chance).squares())
    pieces = sorted(mark for mark in MARKS.values() if mark.amount is None)
    marks = st.lists(st.sampled_from(pieces), min_size=1, max_size=3)
    for place, laid in draw(st.dictionaries(st.sampled_from(sorted(squares)), marks)).items():
        squares[place] = squares[place].with_marks(laid)
    return Kingdom.from_squares(squares)


@given(marked_kingdoms())
def test_marks_round_trip_and_turning_never_changes_a_score(kingdom):
    assert parse_kingdom("\n".join(kingdom.lines()).swapcase()) == kingdom
    options = Options.of(quests=QUESTS)
    one, other = (score_kingdom(turn, options) for turn in (kingdom, kingdom.turned()))
    assert (one.total, one.crowns, one.bonuses) == (other.total, other.crowns, other.bonuses)
