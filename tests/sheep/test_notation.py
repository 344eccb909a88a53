import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.common.errors import ScorerError
from scorer.sheep.notation import parse_field, write_field

CLEAN = "0 0  village:NESW\n-1 0  village:NE pink:W:2 forest:S:wolf\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Game: 2\r\n\r\n0 0 VILLAGE:wsen # the start\r\n-1 +0 Village:EN Red:W:2 forest:s:WOLF",
        "column,row,regions,,\n0,0,village:NESW,,\n,,,,\n-1,0,village:NE,pink:W:2,forest:S:wolf",
        "|x|y|card|\n|-|-|-|\n|0|0|village:NESW|\n|-1|0|village:NE pink:W:2 forest:S:wolf|",
        '0;0;"village:NESW"\n-1.0;0.0;"village:NE pink:W:2 forest:S:wolf"',
        "0\t0\tvillage : NESW\n\u22121\t0\tvillage: NE\tpink: W: 2\tforest:S:wolf",
    ],
)
def test_a_file_reads_as_people_save_it(text):
    assert write_field(parse_field(text)) == CLEAN


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 0 blue:W village:NES", "west side is blue, but it touches village on the card at 0 0"),
        ("0 0 village:NESW", "line 1 already has a card at 0 0"),
        ("1 0 village:NSW", "no region has the side E"),
        ("1 0 village:NESW blue:E", "more than one region has the side E"),
        ("1 0 village:NESWW", "each of N, E, S and W once at most"),
        ("1 0 village:NESO", "each of N, E, S and W once at most"),
        ("1 0 village", "needs its sides"),
        ("1 0 green:NESW", "'green:NESW' is not a region"),
        ("1 0 village:NSW blue:E:wolf", "may end in 0 to 99 sheep; got 'wolf'"),
        ("1 0 village:NSW blue:E:-1", "may end in 0 to 99 sheep"),
        ("1 0 village:NSW blue:E:2:wolf", "may end in 0 to 99 sheep"),
        ("1 0 village:NSW forest:E:2", "may end in wolf or hunter"),
        ("1 0 village:NESW:1", "takes nothing after its sides"),
        ("1 village:NESW", "'village:NESW' is not a row number"),
        ("1.5 0 village:NESW", "'1.5' is not a column number"),
        ("1 0", "a card needs a column, a row and its regions"),
        ("The end", "'The' is not a column number"),
    ],
)
def test_a_bad_card_gets_its_line_and_cause(line, cause):
    with pytest.raises(ScorerError, match=cause) as raised:
        parse_field(f"0 0 village:NESW\n\n{line}")
    assert (raised.value.code, raised.value.message[:8]) == ("bad_grid", "Line 3: ")


@pytest.mark.parametrize("line", ["O 0 village:NESW", "0 0 vilage NESW", "0 vilage:NESW", "blue:X"])
def test_a_mistyped_first_card_is_not_taken_for_a_title(line):
    with pytest.raises(ScorerError, match="Line 1: "):
        parse_field(f"{line}\n1 0 village:NESW")


@pytest.mark.parametrize("title", ["Blue, pink and black", "Village fair", "Rednecks: 2", "News"])
def test_a_title_may_name_a_colour(title):
    assert len(parse_field(f"{title}\n1 0 village:NESW")) == 1


def test_a_file_without_cards_says_what_to_write():
    with pytest.raises(ScorerError, match="No cards were found"):
        parse_field("Friday\n# nothing yet")


def test_a_field_may_span_200_columns():
    assert len(parse_field("0 0 village:NESW\n199 0 village:NESW")) == 2
    with pytest.raises(ScorerError, match="200 columns; this has 201") as raised:
        parse_field("0 0 village:NESW\n200 0 village:NESW")
    assert raised.value.code == "too_large"


@given(
    st.lists(st.sampled_from(["0 ", "-", "1,", "\n", "blue", "forest", ":", "NE", "SW", "wolf"]))
)
def test_any_text_gives_cards_or_a_clear_error(pieces):
    try:
        assert parse_field("".join(pieces))
    except ScorerError as error:
        assert error.code == "bad_grid"
