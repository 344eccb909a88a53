import pytest
from hypothesis import given

from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options
from scorer.rules.rulesets import QUESTS
from scorer.rules.scoring import Adjustment, score_kingdom
from tests.kingdoms import any_kingdom, typed

EVERYTHING = Options.of(quests=QUESTS)


@pytest.mark.parametrize(
    ("grid", "total", "largest", "crowns"),
    [
        ("W0 W1 F0 / L0 C F1 / L1 . .", 6, 2, 3),
        ("F0 F1 F0 F0 / F0 F0 F0 F1", 16, 8, 2),
        ("L0 L0 L0 L0 L0", 0, 5, 0),
        ("W1 C W0", 1, 1, 1),
        ("W1 F0 / F0 W0", 1, 1, 1),
        ("C", 0, 0, 0),
        ("C M3g M0", 4, 2, 2),
        ("C W1gg W1", 2, 2, 1),
    ],
)
def test_worked_examples(grid, total, largest, crowns):
    score = score_kingdom(typed(grid))
    assert (score.total, score.largest_territory, score.crowns) == (total, largest, crowns)


def test_crownless_territories_are_listed():
    territories = score_kingdom(typed("W0 W1 C F0")).territories
    assert [(t.terrain, t.size, t.crowns) for t in territories] == [
        ("wheat", 2, 1),
        ("forest", 1, 0),
    ]


@pytest.mark.parametrize(("points", "total"), [(-3, -1), (4, 6)])
def test_extra_points_have_a_line_of_their_own(points, total):
    score = score_kingdom(typed("C W1 W0"), adjustment=Adjustment(points))
    assert (score.total, score.bonuses) == (total, {"extra": points})


def test_a_quest_that_earned_nothing_keeps_its_line_but_is_no_bonus():
    score = score_kingdom(typed("C W1 W0"), Options.of(harmony=True))
    assert [(line.label, line.reason, line.points) for line in score.lines] == [
        ("Harmony", "+5 for a complete kingdom", 0)
    ]
    assert score.bonuses == {}


def test_an_empty_border_changes_no_bonus():
    bordered = Kingdom(tuple((None, *row) for row in typed("W0 C W0").rows))
    assert score_kingdom(bordered, Options.of(middle_kingdom=True)).bonuses == {
        "middle_kingdom": 10
    }


@given(any_kingdom)
def test_a_turned_or_mirrored_kingdom_keeps_its_score(kingdom):
    scores = [score_kingdom(k, EVERYTHING) for k in (kingdom, kingdom.turned(), kingdom.mirrored())]
    assert (
        len(
            {(s.total, s.largest_territory, s.crowns, frozenset(s.bonuses.items())) for s in scores}
        )
        == 1
    )


@given(any_kingdom)
def test_territories_share_out_every_square_but_the_castle(kingdom):
    places = [place for t in score_kingdom(kingdom).territories for place in t.positions]
    assert sorted(places) == [place for place, s in kingdom.squares() if not s.is_castle]
