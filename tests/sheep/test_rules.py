import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.sheep.notation import parse_field, write_field
from scorer.sheep.result import SheepResult
from scorer.sheep.rules import (
    COLOURS,
    FOREST,
    KINDS,
    SIDES,
    Region,
    Tiebreak,
    facing,
    find_enclosures,
    find_tiebreak,
    rank_shepherds,
)

EXAMPLE = """
    0 0  village:NESW
    1 0  village:NW blue:E:2 forest:S
    2 0  blue:W:3 village:NES
    1 1  forest:NESW:hunter
"""
# Eight cards around 1 1, each with one sheep and with pasture towards the middle.
RING = """
    0 0 blue:ES:1 village:NW
    1 0 blue:ESW:1 village:N
    2 0 blue:SW:1 village:NE
    0 1 blue:NES:1 village:W
    2 1 blue:NSW:1 village:E
    0 2 blue:NE:1 village:SW
    1 2 blue:NEW:1 village:S
    2 2 blue:NW:1 village:ES
"""


def outcomes(text):
    return [(one.colour, one.sheep, one.status) for one in find_enclosures(parse_field(text))]


def ranks(counted, players=("blue", "pink"), **bonuses):
    return [(one.colour, one.rank, one.total) for one in rank_shepherds(counted, players, bonuses)]


def test_a_closed_enclosure_beside_a_hunter_counts():
    assert outcomes(EXAMPLE) == [("blue", 5, "counted")]


def test_a_wolf_in_its_place_takes_the_enclosure():
    (enclosure,) = find_enclosures(parse_field(EXAMPLE.replace("hunter", "wolf")))
    assert (enclosure.status, enclosure.wolves) == ("lost", ((1, 1),))


def test_a_side_that_faces_an_empty_place_leaves_it_open():
    (enclosure,) = find_enclosures(parse_field("0 0 blue:E:2 village:NSW\n1 0 blue:SW village:NE"))
    assert (enclosure.status, enclosure.openings) == ("open", (((0, 1), "S"),))


def test_a_gap_in_the_middle_leaves_it_open_until_filled():
    (enclosure,) = find_enclosures(parse_field(RING))
    assert set(enclosure.openings) == {((0, 1), "S"), ((1, 0), "E"), ((1, 2), "W"), ((2, 1), "N")}
    assert outcomes(RING + "1 1 blue:NESW:4") == [("blue", 12, "counted")]


def test_a_gap_that_only_villages_face_does_not():
    ring = RING.replace("ESW:1 village:N", "EW:1 village:NS").replace(
        "NEW:1 village:S", "EW:1 village:NS"
    )
    ring = ring.replace("NES:1 village:W", "NS:1 village:EW").replace(
        "NSW:1 village:E", "NS:1 village:EW"
    )
    assert outcomes(ring) == [("blue", 8, "counted")]


def test_a_wolf_reaches_through_several_cards_of_forest():
    path = "1 2 forest:NS village:EW\n1 3 forest:NE village:SW\n2 3 forest:W:wolf village:NES"
    (enclosure,) = find_enclosures(parse_field(EXAMPLE.replace(":hunter", "") + path))
    assert (enclosure.status, enclosure.wolves) == ("lost", ((3, 2),))


@pytest.mark.parametrize(
    ("card", "status"),
    [
        pytest.param("blue:E:1 forest:S:wolf village:NW", "lost", id="neighbouring sides"),
        pytest.param("blue:E:1 forest:N:wolf village:SW", "lost", id="on the other hand"),
        pytest.param("blue:E:1 forest:W:wolf village:NS", "counted", id="opposite sides"),
        pytest.param("blue:E:1 forest:S forest:W:wolf village:N", "counted", id="another forest"),
    ],
)
def test_regions_border_when_they_hold_neighbouring_sides(card, status):
    assert outcomes(f"0 0 {card}\n1 0 blue:W:2 village:NES") == [("blue", 3, status)]


def test_north_and_west_are_neighbouring_sides_too():
    text = "0 0 blue:N:1 forest:W:wolf village:ES\n0 -1 blue:S village:NEW"
    assert outcomes(text) == [("blue", 1, "lost")]


def test_two_pastures_of_one_colour_on_a_card_stay_apart():
    text = "0 0 blue:E:1 village:NSW\n1 0 blue:W:2 blue:E:4 village:NS"
    assert outcomes(text) == [("blue", 3, "counted"), ("blue", 4, "open")]


def test_a_wolf_stays_a_threat_when_its_forest_merges_with_a_hunters():
    result = SheepResult.of(parse_field(EXAMPLE + "1 2 forest:NESW:wolf"), None, {})
    assert result.ranking[0].total == 0
    assert "The wolf at 1 2 shares its forest with a hunter" in result.notes[0].message
    assert not result.needs_review


def test_only_the_best_enclosure_scores():
    counted = [("blue", 4), ("blue", 4), ("blue", 4), ("pink", 5)]
    assert ranks(counted) == [("pink", 1, 5), ("blue", 2, 4)]


def test_a_tie_can_be_settled_by_the_third_enclosure():
    counted = [("blue", n) for n in (2, 7, 4)] + [("pink", n) for n in (7, 3, 4)]
    ranking = rank_shepherds(counted, ["blue", "pink"], {})
    assert [(one.colour, one.rank, one.enclosures) for one in ranking] == [
        ("pink", 1, (7, 4, 3)),
        ("blue", 2, (7, 4, 2)),
    ]
    assert find_tiebreak(ranking) == Tiebreak(3, (3, 2))


def test_a_full_tie_is_shared_and_an_empty_enclosure_does_not_break_it():
    counted = [("blue", 7), ("pink", 7), ("pink", 0), ("black", 1)]
    ranking = rank_shepherds(counted, COLOURS, {})
    assert ([one.rank for one in ranking], find_tiebreak(ranking)) == ([1, 1, 3, 4], None)


def test_a_bonus_adds_to_the_total_and_ties_still_go_to_the_next_enclosure():
    assert ranks([("blue", 2), ("pink", 7)], blue=6) == [("blue", 1, 8), ("pink", 2, 7)]
    assert ranks([("blue", 2), ("blue", 1), ("pink", 8)], blue=6) == [
        ("blue", 1, 8),
        ("pink", 2, 8),
    ]


def test_only_the_colours_in_play_are_ranked():
    field = parse_field(EXAMPLE + "0 1 pink:S village:NW forest:E")

    def ranked(players):
        return [one.colour for one in SheepResult.of(field, players, {}).ranking]

    assert ranked(None) == ["blue", "pink"]
    assert ranked(["black", "pink"]) == ["black", "pink"]


@st.composite
def fields(draw):
    field = {}
    kinds = st.sampled_from(KINDS[:2] + KINDS[-2:])
    for place in draw(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=8)):
        groups = {}
        for side in SIDES:
            beyond = facing(field, place, side)
            kind = beyond.region.kind if beyond else draw(kinds)
            groups.setdefault((kind, draw(st.booleans())), []).append(side)
        field[place] = tuple(
            Region(
                kind,
                "".join(held),
                draw(st.integers(0, 4)) if kind in COLOURS else 0,
                draw(st.sampled_from([None, "wolf", "hunter"])) if kind == FOREST else None,
            )
            for (kind, _), held in groups.items()
        )
    return field


@given(fields(), st.sampled_from(["turned", "mirrored"]))
def test_turning_or_mirroring_a_field_keeps_its_score(field, how):
    sides = str.maketrans("NESW", "ESWN" if how == "turned" else "NWSE")
    moved = {
        (col, -row) if how == "turned" else (row, -col): tuple(
            Region(r.kind, r.sides.translate(sides), r.sheep, r.figure) for r in card
        )
        for (row, col), card in field.items()
    }
    assert sorted(outcomes(write_field(moved))) == sorted(outcomes(write_field(field)))


@given(fields())
def test_a_written_field_reads_back(field):
    assert parse_field(write_field(field)) == field
