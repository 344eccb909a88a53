import pytest

from scorer.sheep.notation import parse_field
from scorer.sheep.notes import check_field


def row_of(count, card):
    return "".join(f"{col} 0 {card}\n" for col in range(count))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (row_of(77, "village:NESW"), []),
        (row_of(78, "village:NESW"), ["too_many_cards"]),
        (row_of(4, "village:NEW forest:S:wolf"), []),
        (row_of(5, "village:NEW forest:S:wolf"), ["too_many_wolves"]),
        (row_of(5, "village:NEW forest:S:hunter"), ["too_many_hunters"]),
        ("0 0 village:NESW\n1 1 village:NESW", ["disconnected"]),
        ("0 0 forest:NESW", ["no_village"]),
    ],
    ids=range(7),
)
def test_what_no_game_can_end_with_is_a_fault(text, codes):
    assert [note.code for note in check_field(parse_field(text)) if note.is_fault] == codes
