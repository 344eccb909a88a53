import pytest

NAMES = ["Ana", "Ben", "Cy", "Dev", "Elif", "Femi", "Gus"]


@pytest.fixture
def played(write):
    """Two duels, won by Ana and Cy, and a bye for Elif."""
    results = {"A/Ana": "50", "A/Ben": "20", "B/Cy": "40", "B/Dev": "30", "Elif": "bye"}
    for path, result in results.items():
        write(f"cup/Manche 1/{path}.txt", result)


def test_the_first_round_is_drawn_by_lot_from_a_list(run, run_json, write, tmp_path):
    (tmp_path / "cup").mkdir()
    write("names.csv", "\r\n".join(["Name;", *(f"{name};" for name in NAMES)]).encode("utf-16"))
    arguments = ("pair", "cup", "--players", "names.csv", "--seed")
    (draw,) = run_json(*arguments, 1)
    assert (draw["round"], draw["byes"], draw["error"]) == ("Round 1", [], None)
    assert (draw["warnings"], draw["needs_review"]) == ([], False)
    assert [len(table) for table in draw["tables"]] == [4, 3]
    assert sorted(name for table in draw["tables"] for name in table) == NAMES
    assert run_json(*arguments, 1) == [draw]
    assert run_json(*arguments, 2)[0]["tables"] != draw["tables"]
    assert f"Table 2: {', '.join(draw['tables'][1])}" in run(*arguments, 1).stdout


def test_whoever_played_the_last_round_is_seated_by_standing(run_json, played):
    (draw,) = run_json("pair", "cup", "--table-size", 2)
    assert (draw["round"], draw["byes"]) == ("Manche 2", ["Ben"])
    assert draw["tables"] == [["Ana", "Cy"], ["Elif", "Dev"]]


def test_the_list_decides_who_plays_and_a_slip_in_it_is_pointed_out(run_json, write, played):
    write("names.txt", "ANA/Ben/Eliff")
    (draw,) = run_json("pair", "cup", "--players", "names.txt")
    assert draw["tables"] == [["Ana", "Ben", "Eliff"]]
    assert draw["warnings"] == [
        "Eliff is seated as a new player. Is it Elif?",
        "These players meet again: Ana – Ben.",
    ]


def test_a_draw_from_provisional_standings_says_so(run_json, write, played):
    write("cup/Manche 1/B/Gus.rtf")
    (draw,) = run_json("pair", "cup")
    assert draw["needs_review"]
    assert "Gus.rtf" in draw["warnings"][0]


@pytest.mark.parametrize(
    ("folder", "names", "cause"),
    [
        ("cup", "Ana/Ben/ana", "Line 3: ana is listed twice"),
        ("cup", "Ana", "this one has 1"),
        ("gone", "Ana/Ben", "cannot be read"),
    ],
)
def test_a_draw_that_cannot_be_made_says_why(run_json, write, played, folder, names, cause):
    write("names.txt", names)
    (draw,) = run_json("pair", folder, "--players", "names.txt", status=1)
    assert (draw["tables"], cause in draw["error"]["message"]) == ([], True)
