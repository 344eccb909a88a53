import random

import pytest
from hypothesis import given

from scorer import ScorerError, score_text
from scorer.rules.expansions.giants import GIANT
from scorer.rules.kingdom import Square, Terrain
from scorer.rules.notation import parse_kingdom, parse_square
from tests.kingdoms import any_kingdom

GRID = [". W1 F0", "L0 C F1", "L1 . ."]
PLAIN = "\n".join(GRID)
CELLS = ",W1,F0\nL0,C,F1\nL1,,\n"

FORMS = {
    "lower case": PLAIN.lower(),
    "aligned and indented": "  .   W1  F0\n  L0  C   F1  \n  L1  .   .\n",
    "no zeros": ". W1 F\nL C F1\nL1 . .",
    "commas": CELLS,
    "commas and spaces": PLAIN.replace(" ", ", "),
    "semicolons": CELLS.replace(",", ";"),
    "tabs": CELLS.replace(",", "\t"),
    "tabs with trimmed ends": "\tW1\tF0\nL0\tC\tF1\nL1",
    "tabs and spaces mixed": ".\tW1 F0\nL0 C F1\n\tL1 . .",
    "quoted cells": '"","W1","F0"\n"L0","C","F1"\n"L1","",""',
    "rows in one column": '". W1 F0",,\n"L0 C F1",,\n"L1 . .",,',
    "spare cells all round": ",,,,\n,,W1,F0,\n,L0,C,F1,\n,L1,,,\n,,,,\n",
    "thousands of spare cells": CELLS.replace("\n", "," * 3000 + "\n") + ",,\n" * 3000,
    "a separator hint": "sep=;\n" + CELLS.replace(",", ";"),
    "a title": "Zoë's kingdom, game 2\n\n" + PLAIN,
    "a title with a square in it": "Table C final round\n" + PLAIN,
    "a title in a cell": '"Friday, late",,\n,,\n' + CELLS,
    "column headings": "A,B,C\n" + CELLS,
    "blank lines": "\n\n" + PLAIN.replace("\n", "\n \n") + "\n\n",
    "comments": "# mine\n. W1 F0 # top\n  # W0 W0\nL0 C F1\nL1 . .#",
    "a comment between cells": ',W1,F0\n"# a, b",,\nL0,C,F1\nL1,,',
    "pasted from a chat": f"```text\n{PLAIN}\n```",
    "CRLF": PLAIN.replace("\n", "\r\n") + "\r\n\x1a",
    "CR": PLAIN.replace("\n", "\r"),
    "no-break spaces": PLAIN.replace(" ", "\xa0"),
    "a byte order mark": "\ufeff" + PLAIN,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_typed_form_reads_the_same(form):
    assert parse_kingdom(FORMS[form]).lines() == GRID


def test_an_empty_row_of_cells_keeps_territories_apart():
    assert parse_kingdom("C,W1\n,\n,W0").lines() == ["C W1", ". .", ". W0"]


@pytest.mark.parametrize(
    ("token", "square"),
    [
        ("M3gg", Square(Terrain.MINE, 3, (GIANT, GIANT))),
        ("g1G", Square(Terrain.GRASSLAND, 1, (GIANT,))),
        ("w@2", Square(Terrain.WHEAT, layer=2)),
        ("W1@2g", Square(Terrain.WHEAT, 1, (GIANT,), layer=2)),
    ],
)
def test_giants_and_layers(token, square):
    assert parse_square(token) == square


@pytest.mark.parametrize(
    ("text", "line", "token"),
    [
        ("W0 X1 F0\nL0 C F1", 1, "X1"),
        ("W0 X1\nL0 C", 1, "X1"),
        ("WO FO L1\nL0 C F1", 1, "WO"),
        ("W0W1F0\nL0 C F1", 1, "W0W1F0"),
        ("Title\n\nW0 C\nW0 W9", 4, "W9"),
        ("W0 C\nW0 W12", 2, "W12"),
        ("W0 C\nW0 W1@0", 2, "W1@0"),
        ("W0 C\nThe end", 2, "The"),
        ("W0,C,#REF!\nW0,W1", 1, "#REF!"),
        ("W0 C F1\nW0 W1", 2, "W0 W1"),
        ("   C F1\nW0 W1 F0", 1, "C F1"),
        ("W0,C,.\nW0,W1", 2, "W0 W1"),
    ],
)
def test_anything_ambiguous_gets_its_line_and_token(text, line, token):
    with pytest.raises(ScorerError, match=f"^Line {line}: '{token}'") as caught:
        parse_kingdom(text)
    assert caught.value.code == "bad_grid"


@pytest.mark.parametrize("text", ["", "\n", "Only a title", ". .\n. .", "# W0 C", ",,,"])
def test_a_file_without_squares_is_a_bad_grid(text):
    with pytest.raises(ScorerError, match="No squares"):
        parse_kingdom(text)


@pytest.mark.parametrize("text", ["W " * 201, "W\n" * 201, "C\n" + " " * 1_000_000], ids=len)
def test_limits(text):
    with pytest.raises(ScorerError) as caught:
        parse_kingdom(text)
    assert caught.value.code == "too_large"


def test_the_largest_grid_is_scored():
    assert score_text(("W1 " * 200 + "\n") * 200).kingdoms[0].total == 40_000**2


@given(any_kingdom)
def test_notation_round_trips(kingdom):
    assert parse_kingdom("\n".join(kingdom.lines())) == kingdom


def test_fuzzed_text_is_scored_or_refused_clearly():
    chance = random.Random(0)
    pieces = [*"WFLGSMCg0123@.#,;\t\n\r\"' \0é٣", "W1 ", "C ", ". ", "\n", "M3g,"]
    scored = 0
    for _ in range(3000):
        text = list(chance.choice([PLAIN, CELLS]))
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(text))
            text[start : start + chance.randint(0, 1)] = chance.choice(pieces)
        try:
            (result,) = score_text("".join(text)).kingdoms
        except ScorerError as error:
            assert error.code == "bad_grid"
            assert error.message.startswith(("Line ", "No squares"))
        else:
            assert parse_kingdom("\n".join(result.grid)) == result.kingdom
            scored += 1
    assert 300 < scored < 2700
