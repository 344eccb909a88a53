import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.common.errors import ScorerError
from scorer.solitaire.notation import parse_eras, write_eras
from tests.eras import sample_game

EXAMPLE = [["C W1 F0", ". W0 F1"], ["C W1@2 L0@2", ". W0 F1"]]


@pytest.mark.parametrize(
    "text",
    [
        "era 1\nC  W1   F0\n.  W0   F1\nera 2\nC  W1@2 L0@2\n.  W0   F1\n",
        "My era 3\r\n\r\nERA 1:\r\nc w1 f\r\n. w f1\r\n\r\nEra2 # good\r\nc w1@2 l@2\r\n. w f1",
        "era 1,,\nC,W1,F0\n,W0,F1\n,,\nera 2,,\nC,W1@2,L0@2\n,W0,F1\n,,\n",
        '"era";"1";\nC;W1;F0\n;W0;F1\n"era";"2";\nC;W1@2;L0@2\n;W0;F1',
        "\tera\t1\n\tC\tW1\tF0\n\t\tW0\tF1\n\tera\t2\n\tC\tW1@2\tL0@2\n\t\tW0\tF1",
        "Era 1: 4 points\nC W1 F0\n. W0 F1\nEra 2 (bad luck)\nC W1@2 L0@2\n. W0 F1",
        ",A,B,C\n1,era 1\n2,C,W1,F0\n3,,W0,F1\n4,,,\n5,era 2\n6,C,W1@2,L0@2\n7,,W0,F1",
        "**Era 1**\n|C|W1|F0|\n|-|-|-|\n|-|W0|F1|\n\nEra 2\n|C|W1@2|L0@2|\n|-|-|-|\n||W0|F1|",
        "== Ère 1 ==\nC W1@1 F0\n. W0 F1\n== Ère 2 ==\nC W1@2 L0@2\n. W0 F1",
    ],
)
def test_a_file_reads_as_people_save_it(text):
    assert [table.lines() for table in parse_eras(text)] == EXAMPLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Friday", "No era was found"),
        ("C W1 F0", "Line 1: these squares have no era"),
        ("C W1 X0\nera 1\nC W1 F0", "Line 1: these squares have no era"),
        ("ear 1\nC W1 F0\nera 2\nC W1@2 L0@2", "Line 2: these squares have no era"),
        ("era 1\nC W1 F0\near 2\nC W1@2 L0@2\nera 3\nC", "Line 3: 'ear' is not a square"),
        ("era 1\nC W1 F0\nera 1\nC W1 F0", "Line 3: era 1 appears twice"),
        ("era 1\nC W1 F0\nera 3\nC W1 F0", "Line 3: era 2 must come before era 3"),
        ("era 5\nC W1 F0", "Line 1: the eras are 1 to 4; got 5"),
        ("era 1\nera 2\nC W1 F0", "Line 1, era 1: No squares were found"),
        ("era 1\nC W1 F0\nera 2\nC W1@ F0@2", "Line 4: 'W1@' is not a square"),
        ("era 1\nC W1@0 F0", "Line 2: 'W1@0' is not a square"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(text, message):
    with pytest.raises(ScorerError, match=message) as raised:
        parse_eras(text)
    assert raised.value.code == "bad_grid"


def test_an_era_past_the_size_limit_is_too_large():
    with pytest.raises(ScorerError, match="Line 1, era 1") as raised:
        parse_eras("era 1\n" + "W0\n" * 201)
    assert raised.value.code == "too_large"


def test_a_written_game_reads_back_with_its_notes_ignored():
    tables = sample_game()
    assert parse_eras(write_eras(tables, [["W0 W0 is only a note"], [], [], ["era 9"]])) == tables


@given(st.lists(st.sampled_from(["era 1", "era", " 2", "\n", ",", "\t", "W1", "@", "C", ".", "#"])))
def test_any_text_gives_tables_or_a_clear_error(pieces):
    try:
        assert all(table.height for table in parse_eras("".join(pieces)))
    except ScorerError as error:
        assert error.code == "bad_grid"
