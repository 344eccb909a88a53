import random
from importlib.resources import files

import pytest
from babel.messages.pofile import read_po
from hypothesis import given

from scorer import ScorerError, score_text
from scorer.notation.grids import castle_colour_in, parse_kingdom, parse_square
from scorer.notation.piece_names import lists_pieces, names_pieces
from scorer.rules.expansions.giants import GIANT
from scorer.rules.kingdom import Square, Terrain
from scorer.rules.rulesets import EVERY_RULEBOOK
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
    "dashes": PLAIN.replace(".", "-"),
    "double dashes": PLAIN.replace(".", "--"),
    "underscores": PLAIN.replace(".", "_"),
    "a phone's long dashes": PLAIN.replace(".", "—"),
    "a title between dashes": "- Alice -\n-------\n" + PLAIN,
    "a title that names a terrain": "Mine\nForest kingdom\n" + PLAIN,
    "a title that starts with a number": "2 players\nA good game\n" + PLAIN,
    "a long remark after the first row": PLAIN.replace("F0", "F0  this row was my best one"),
    "a remark after a dash": PLAIN.replace("F0", "F0 - so close"),
    "remarks on every row": ". W1 F0 (top row)\nL0 C F1 <- the castle\nL1 . . // was F1 at first",
    "a remark in a cell": CELLS.replace("F0", "F0,my top row").replace("L1,,", "L1,,,,oops"),
    "a column of remarks": ",W1,F0,Remarks\nL0,C,F1,checked\nL1,,,checked",
    "Markdown": "| A | B | C |\n|---|:-:|--:|\n| | W1 | F0 |\n| L0 | **C** | F1 |\n| L1 | | |",
    "Markdown with no heading": "|-|W1|F0|\n|-|-|-|\n|L0|C|F1|\n|L1|-|-|",
    "Markdown with row numbers": "| # | A | B | C |\n|-|-|-|-|\n|1||W1|F0|\n|2|L0|C|F1|\n|3|L1|||",
    "a drawn table": "+---+---+---+\n| . | W1| F0|\n+---+---+---+\n| L0| C | F1|\n| L1| . | . |",
    "a sheet's numbers and letters": ",A,B,C\n1,Friday,,\n2,,W1,F0\n3,L0,C,F1\n4,L1,,\n5,,,",
    "a sheet from its third column": "\tC\tD\tE\n7\t\tW1\tF0\n8\tL0\tC\tF1\n9\tL1",
    "rows counted as in chess": "3 . W1 F0\n2 L0 C F1\n1 L1 . .",
    "rows with letters": "  1 2 3\nA . W1 F0\nB L0 C F1\nC L1 . .",
    "rows with names": "Row 1: . W1 F0\nRow 2: L0 C F1\nRow 3: L1 . .",
    "a byte order mark": "\ufeff" + PLAIN,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_typed_form_reads_the_same(form):
    assert parse_kingdom(FORMS[form]).lines() == GRID


def test_a_first_row_of_mostly_dashes_is_not_a_title():
    assert score_text("- - - W1 F0\nL0 L0 C W0 W0").kingdoms[0].total == 3


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("wheat wheat\nforest castle", "Line 1: 'wheat' is written W0"),
        ("Friday\nForest 1,Lake 0\nCastle,Lake 0", "Line 2: 'Forest 1' is written F1"),
        ("blé1 château\nW0 W0", "Line 1: 'blé1' is written W1"),
        ("W0 W0\nC mine(3)", r"Line 2: 'mine\(3\)' is written M3"),
        ("G Smith\nC W0", "Line 1: 'Smith' .* Put # before a title or a remark"),
    ],
)
def test_words_in_a_grid_get_what_to_write(text, advice):
    with pytest.raises(ScorerError, match=advice):
        parse_kingdom(text)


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
    ("token", "written"),
    [
        ("w+TOKEN", "W0+token"),
        ("L1+gem2+gem1+gem1", "L1+gem1+gem1+gem2"),
        ("M2g+Light_Archer+giant", "M2gg+light-archer"),
        ("c+king", "C+king"),
    ],
)
def test_marks_follow_a_square_in_any_case_and_order(token, written):
    assert str(parse_square(token)) == written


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
        ("W0,C,-\nW0,W1", 2, "W0 W1"),
        ("- X1 - -\nW0 C W0 W0", 1, "X1"),
        ("W1 and then some more\nW0 C", 1, "and"),
        ("X1 W0 F0 is my very best row\nW0 C F1", 1, "X1"),
        ("W0,C,pond\nW0,W1", 1, "pond"),
        ("W0 C pond", 1, "pond"),
        ("W0 C lake\nW0 W1", 1, "lake"),
        ("W0 C (x) F1\nW0 W1", 1, r"\(x\)"),
        ("C W (2 crowns)\nW0 W1", 1, r"\(2"),
        ("C M3 (giant)\nW0 W1", 1, r"\(giant\)"),
        ("C W0 farmer\nW0 W1", 1, "farmer"),
        ("C W0 +token\nW0 W1", 1, r"\+token"),
        ("C W0+dragon\nW0 W1", 1, r"\+dragon"),
        ("C W0" + "+queen" * 13, 1, r"W0\+queen.*"),
        ("C W0+\nW0 W1", 1, r"W0\+"),
        ("C .+gem1\nW0 W1", 1, r"\.\+gem1"),
        ("1 W0 C\n3 W0 W1", 1, "1"),
        ("C W0\nD W1", 2, "D"),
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


@pytest.mark.slow
def test_the_largest_grid_is_scored():
    assert score_text(("W1 " * 200 + "\n") * 200).kingdoms[0].total == 40_000**2


@given(any_kingdom)
def test_notation_round_trips(kingdom):
    assert parse_kingdom("\n".join(kingdom.lines())) == kingdom


def test_fuzzed_text_is_scored_or_refused_clearly():
    chance = random.Random(0)
    pieces = [*"WFLGSMCg0123@.-|(+#,;\t\n\r\"' \0é٣", "W1 ", "C ", ". ", "\n", "M3g,"]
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


@pytest.mark.parametrize(
    "remark",
    [
        "(géant)",
        "(GEANT)",
        "(2 géants)",
        "(avec un géant)",
        "← due giganti",
        "gigante",
        "// sous le géant",
        "(jeton)",
        "(bâtiment)",
        "(con il re)",
        "(crâne)",
        "(teschio)",
        "(two giants)",
        "(light archer)",
        "(3 corone)",
    ],
)
def test_a_remark_that_names_a_piece_is_refused_in_every_language(remark):
    with pytest.raises(ScorerError, match="Line 1"):
        parse_kingdom(f"C M2 {remark}\nW0 W1")


@pytest.mark.parametrize("remark", ["(bien joué)", "(record)", "← la prima riga", "(kingdom one)"])
def test_other_remarks_are_passed_over_in_every_language(remark):
    assert parse_kingdom(f"C M2 {remark}\nW0 W1").lines() == ["C M2", "W0 W1"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\u2028"])
def test_the_castles_colour_is_found_with_any_line_ends(line_end):
    text = line_end.join(["# Read.", "# Castle: Pink", "C W1"])
    assert score_text(text.encode()).kingdoms[0].castle_colour == "pink"
    assert castle_colour_in(line_end.join(["# Castle:", "pink", "C W1"])) is None


def test_a_grid_with_more_marks_than_any_game_is_too_large():
    row = " ".join(["W0+token"] * 100) + "\n"
    assert parse_kingdom(row * 10).height == 10
    with pytest.raises(ScorerError, match="1000 marks; this has 1100") as refusal:
        parse_kingdom(row * 11)
    assert refusal.value.code == "too_large"


@pytest.mark.parametrize(
    "title",
    [
        *("Coins,11,", "11 coins", "Ana (11 coins)", "coins=11", "+coins11", "Pièces : 11"),
        *("Monete 11", "Queen", "Queen: yes", "Ana has the queen", "avec la reine", "Knights x2"),
        "Round 2, two giants",
    ],
)
def test_a_title_that_lists_pieces_is_refused(title):
    with pytest.raises(ScorerError, match=r"Line 1: .* would not be counted"):
        parse_kingdom(f"{title}\nC T0 T0")


@pytest.mark.parametrize(
    "title",
    [
        "King Arthur",
        "Queendomino 2",
        "Table 2 King Street",
        "Age of Giants 2026",
        "7 crowns",
        "Tour 2",
        "2e tour",
    ],
)
def test_other_titles_may_name_a_piece(title):
    assert parse_kingdom(f"{title}\nC T0 T0").lines() == ["C T0 T0"]


def test_every_mark_round_trips_on_the_castle():
    for mark in (mark for book in EVERY_RULEBOOK for mark in book.marks):
        assert parse_square(str(Square(None, marks=(mark,)))).marks == (mark,)


@pytest.mark.parametrize("language", ["fr", "it"])
def test_every_piece_is_known_by_its_translated_name(language):
    with (files("scorer") / f"translations/{language}.po").open("rb") as file:
        catalogue = read_po(file)
    for mark in (mark for book in EVERY_RULEBOOK for mark in book.marks):
        name = catalogue[mark.label].string
        assert names_pieces([name]) and (lists_pieces(name) or not mark.is_held), name
