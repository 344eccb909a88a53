import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.rules.kingdom import BASE_TERRAINS, Kingdom, Square
from scorer.solitaire.rules import score_era, verdict
from tests.eras import table

STACKED = st.builds(
    Square, st.sampled_from(BASE_TERRAINS), st.integers(0, 3), layer=st.integers(1, 4)
)
TABLES = st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), STACKED, min_size=1)


@pytest.mark.parametrize(
    ("grid", "era", "points"),
    [
        pytest.param("C W1 F0 / . W0 F1", 1, 4, id="the table is layer 1"),
        pytest.param("C W1@2 L0@2 / . W0 F1", 2, 2, id="territories join across layers"),
        pytest.param("W1@2 W0@2 F0 / . W0 F1", 2, 3, id="a covered castle parts nothing"),
        pytest.param("W1@2 C W0", 2, 1, id="a castle that stands joins nothing"),
        pytest.param("C W1@2 L0@3 / . M3 L0@3", 3, 0, id="no crown on the era's layer"),
        pytest.param("M2@3 M1@2 M3 M2@3", 3, 16, id="lower crowns enlarge but do not count"),
        pytest.param("C W1@3 W1@2", 2, 2, id="nor do higher ones"),
        pytest.param("C" + " L0" * 11 + " L1", 1, 12, id="no size limit"),
    ],
)
def test_an_eras_count(grid, era, points):
    assert score_era(table(grid), era).points == points


@pytest.mark.parametrize(
    ("total", "expected"),
    [
        (0, "keep_trying"),
        (140, "keep_trying"),
        (141, "on_track"),
        (150, "on_track"),
        (151, "satisfied"),
        (159, "satisfied"),
        (160, "champion"),
    ],
)
def test_the_verdict(total, expected):
    assert verdict([total // 2, 0, total - total // 2, 0]) == expected


def test_three_eras_have_no_verdict_however_good():
    assert verdict([60, 60, 60]) is None


@given(TABLES, st.integers(1, 4))
def test_turning_or_mirroring_a_table_keeps_its_count(squares, era):
    kingdom = Kingdom.from_squares(squares)
    views = (kingdom, kingdom.turned(), kingdom.turned().turned(), kingdom.mirrored())
    assert len({score_era(view, era).points for view in views}) == 1
