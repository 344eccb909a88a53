from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.common.errors import ScorerError
from scorer.common.files import read_typed
from scorer.tournament.entrants import listed_names

NAMES = ["Ana", "Björn", "Chloé", "Émilie", "Luca"]


def each(line, above="", below=""):
    """A list with this line for each player."""
    rows = (line.format(name=name, n=n) for n, name in enumerate(NAMES, start=1))
    return above + "\r\n".join(rows) + below


@pytest.mark.parametrize(
    "text",
    [
        *map(each, ["{name}", "{name},", '"{name}";;', ",,{name}", "{name}\n", "**{name}**"]),
        *(
            each(f"{mark}{{name}}")
            for mark in (
                *("{n} ", "{n}. ", "{n}.", "{n}) ", "({n}) ", "{n} - ", "{n}: ", "#{n} ", "{n}\t"),
                *("No. {n} ", "{n}\ufe0f\u20e3 ", "- ", "• ", "\uf0b7\t", "- [x] ", "{n};"),
            )
        ),
        each("{name} <p{n}@example.org>"),
        each("{name} - +33 6 12 34 56 7{n}"),
        each("p{n}@example.org,{name},2026-01-0{n},yes"),
        each("{name},Lyon"),
        each("{name}", "Players:\n"),
        each("{name}", "Kingdomino night, 3 May\n=====\n# who came\n"),
        each("{n} {name}", "Spring Open\n2026 edition\n\n", "\n6\n7."),
        each("{name},p{n}@example.org", "\ufeffName,Email\n", "\nTotal,5"),
        each("{name},p{n}@example.org", "Who,E-mail\n"),
        each("{n};{name}", "sep=;\nNo;Nom\n", "\n6;\n7;"),
        each("{n},Club {n},{name}", "Spring Open,,\n,,\n#,Club,Player name\n"),
        each("Club {n},{name}", ",Name\n"),
        each('{n}/5 10:00,{name},"Late,\nsorry"', "Timestamp,Your name,Anything else?\n"),
        each("| {n} | {name} |", "| N° | Giocatore |\n|---|---|\n"),
        "Ana, Björn, Chloé\nÉmilie, Luca",
        "Players: Ana, Björn, Chloé, Émilie and Luca",
        "Name\tAna\tBjörn\tChloé\tÉmilie\tLuca",
        "; ".join(f'"{name}" <{n}@example.org>' for n, name in enumerate(NAMES)),
        "Ana\n2. Björn\n3. Chloé\n4. Émilie\n5. Luca",
    ],
)
def test_a_list_gives_its_names_and_nothing_else(text):
    assert listed_names(text) == NAMES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Moss, Rita\nLee, Bo\nCy", ["Moss, Rita", "Lee, Bo", "Cy"]),
        ("Name\nMoss, Rita\nLee, Bo\nTan, Cy", ["Moss, Rita", "Lee, Bo", "Tan, Cy"]),
        ('"Moss, Rita"', ["Moss, Rita"]),
        ("Nom;Prénom\nMoss;Rita\nLee;Bo", ["Rita Moss", "Bo Lee"]),
        ("Nome,Cognome,Squadra\nRita,Moss,A\nBo,,B", ["Rita Moss", "Bo"]),
        ("Gary Player\n50 Cent\n2Pac\nJ. Lee", ["Gary Player", "50 Cent", "2Pac", "J. Lee"]),
        ("Player 1\nPlayer 2\n# away: Cy", ["Player 1", "Player 2"]),
        ("Ana, Si, X", ["Ana", "Si", "X"]),
        ("Si\nAna\nX", ["Si", "Ana", "X"]),
        ("101\n102\n103", ["101", "102", "103"]),
        ("Ana\n\nBen\nCy", ["Ana", "Ben", "Cy"]),
        ("Name\n\n", []),
        ("No,Name,Email", []),
        ("", []),
    ],
)
def test_a_name_is_kept_whole(text, names):
    assert listed_names(text) == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana,Moss\nBen,Lee\nCy,Tan", "Line 1: it is unclear which of 'Ana' and 'Moss'"),
        ("Ana, Ben, Cy\nDev, Eli, Flo", "Line 1: it is unclear"),
        ("Ana, Ben", "Line 1: it is unclear"),
        ("Player,Name\nAna,Moss", "which of 'Player' and 'Name'"),
        ("Spring Open\n\nAna\nBen\nCy", "Line 1: is 'Spring Open' a player?"),
        ("Ana\n- Ben\n- Cy", "Line 1: is 'Ana' a player?"),
        ("Ana\nBen\nReserves:\nCy", "Line 3: 'Reserves:' seems to start another list"),
        ("Ana\nben@example.org", "Line 2 has no name"),
        ("a@example.org\nb@example.org", "Line 1 has no name"),
        ("Ana, Ben, cy@example.org, Dev", "Line 1 has no name"),
        ("Name,Email\nAna,a@example.org\n,b@example.org", "Line 3 has no name"),
        ('Ana\n"Ben\nCy', "Line 2 is too long for a name, or its quotes do not close"),
        ("Ana\nBen\n1. ana", "Line 3: ana is listed twice"),
        pytest.param("Ana\nB" + "\u0301\u0323" * 60_000, "Line 2 is too long", id="accents"),
        pytest.param("Ana\n" * 250_000, "may have 5000 lines", id="lines"),
    ],
)
def test_an_unclear_list_says_what_is_unclear(text, cause):
    with pytest.raises(ScorerError) as caught:
        listed_names(text)
    assert cause in caught.value.message


def test_lists_as_people_saved_them(shared_data):
    others = {
        "capitals.txt": ["LUCA", "BJÖRN", "EVA", "MARCO", "CHLOÉ", "ANDRÉ", "ÉMILIE"],
        "two-names.txt": ["Éric", "Émilie"],
    }
    found = {path.name: listed_names(read_typed(path)) for path in shared_data.glob("lists/*")}
    assert found == dict.fromkeys(found, NAMES) | others


_PIECES = st.sampled_from([*',;\t|"#:*-\n\n\n', ", ", "1", "2. ", "Name", "Ana", "Bo", "a@b.org"])


@given(st.lists(_PIECES, max_size=20).map("".join))
def test_any_text_gives_names_without_addresses_or_a_refusal(text):
    with suppress(ScorerError):
        assert not any("a@b.org" in name for name in listed_names(text))
