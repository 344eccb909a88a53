import pytest

from scorer.sheep.notation import parse_field, write_card
from webapp.sheep.drafts import CardDraft

FIELD = parse_field("0 0 village:NW blue:E:2 forest:S\n1 1 village:ES forest:W pink:N")


def test_sides_that_must_match_are_filled_in_and_cannot_be_changed():
    draft = CardDraft.at(FIELD, (0, 1))
    assert (write_card(draft.card), draft.fixed) == (
        "village:NE pink:S blue:W",
        {"S": "pink", "W": "blue"},
    )
    assert (
        write_card(CardDraft.at(FIELD, (0, 1), "black:NESW:3").card) == "black:NE:3 pink:S blue:W"
    )


def test_a_broken_link_shows_the_card_that_lies_there():
    assert CardDraft.at(FIELD, (0, 0), "nonsense").card == FIELD[0, 0]


@pytest.mark.parametrize(
    ("card", "side", "kind", "expected"),
    [
        ("village:NES blue:W:2", "N", "blue", "blue:NW:2 village:ES"),
        ("forest:NS blue:E village:W", "W", "blue", "forest:NS blue:E blue:W"),
        ("village:NSW blue:E", "W", "blue", "village:NS blue:EW"),
    ],
)
def test_a_side_joins_its_kind_unless_two_regions_would_cross(card, side, kind, expected):
    assert write_card(CardDraft.at({}, (0, 0), card).with_side(side, kind)) == expected


def test_regrouping_keeps_the_sheep():
    options = CardDraft.at({}, (0, 0), "blue:N:1 blue:E:2 village:SW").groupings()
    assert sorted(map(write_card, options)) == [
        "blue:N:1 blue:E:2 village:SW",
        "blue:NE:3 village:SW",
    ]
    assert len(CardDraft.at({}, (0, 0), "pink:NESW").groupings()) == 14
