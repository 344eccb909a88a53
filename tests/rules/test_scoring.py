import pytest
from hypothesis import given

from scorer.rules.bonuses import Quest
from scorer.rules.kingdom import Kingdom
from scorer.rules.scoring import Options, score_kingdom
from tests.kingdoms import any_kingdom, typed

EVERYTHING = Options(
    middle_kingdom=True,
    harmony=True,
    quests=tuple(
        map(
            Quest.parse,
            [
                "local-business:lake",
                "four-corners:mine",
                "lost-corner",
                "bleak-king",
                "megalomania",
            ],
        )
    ),
)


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


def test_a_game_is_a_duel_when_any_kingdom_exceeds_five():
    small, wide = typed("C W0 W0"), typed("C W0 W0 W0 W0 W0")
    assert Options().for_game([small]).size == 5
    assert Options().for_game([small, wide]).size == 7
    assert Options(size=5).for_game([wide]).size == 5


def test_only_five_and_seven_are_sizes():
    with pytest.raises(ValueError, match="5 or 7; got 6"):
        Options(size=6)


def test_an_empty_border_changes_no_bonus():
    bordered = Kingdom(tuple((None, *row) for row in typed("W0 C W0").rows))
    assert score_kingdom(bordered, Options(middle_kingdom=True)).bonuses == {"middle_kingdom": 10}


@given(any_kingdom)
def test_a_turned_or_mirrored_kingdom_keeps_its_score(kingdom):
    scores = [score_kingdom(k, EVERYTHING) for k in (kingdom, kingdom.turned(), kingdom.mirrored())]
    assert len({(s.total, s.largest_territory, s.crowns, str(s.bonuses)) for s in scores}) == 1


@given(any_kingdom)
def test_territories_share_out_every_square_but_the_castle(kingdom):
    places = [place for t in score_kingdom(kingdom).territories for place in t.positions]
    assert sorted(places) == [place for place, s in kingdom.squares() if not s.is_castle]
