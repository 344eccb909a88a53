import csv
import io
import re
import unicodedata
from pathlib import Path

import pytest


@pytest.fixture
def cup(write):
    """Write a tournament from {"Round/Table/Player": points, up to 3 with a mine, or a grid}."""

    def written(files):
        for name, kingdom in files.items():
            write(f"cup/{name}.txt", f"C M{kingdom} W0" if isinstance(kingdom, int) else kingdom)

    return written


def standings(result):
    return [tuple(one.values()) for one in result["standings"]]


@pytest.mark.slow
def test_from_photos_to_standings_and_report_with_a_misread_mended(
    run, run_json, write, samples, tmp_path
):
    photo, typed = ((samples / name).read_bytes() for name in ("kingdom.jpg", "game/pink.txt"))
    write("cup/Round 1/Table 1/Chloé.jpg", photo)
    write("cup/Round 1/Table 1/=SUM(A1).txt", typed)
    write("cup/Round 1/Table 2/Bo &amp; 'Co'.txt", "C W1 F0")
    write("cup/Round 2/CHLOÉ.txt", "C M3 W0")
    write("cup/Round 2/=SUM(A1).txt", "C W1 F0")
    write("cup/Round 2/Bo &amp; 'Co'.txt", "C M2 W0")
    (first,) = run_json("tournament", "cup", "--annotate", "cup/checked")
    read = next(one for one in first["standings"] if one["player"] == "Chloé")["rounds"][0]
    assert read == run_json("score", samples / "kingdom.jpg")[0]["kingdoms"][0]["total"] > 0

    reading = tmp_path / "cup/checked/Round 1/Table 1/Chloé.scored.txt"
    mended = re.sub(
        r"(?m)^[^#].*", lambda row: re.sub("[123]", "0", row[0]), reading.read_text("utf-8")
    )
    write("cup/Round 1/Table 1/Chloé.scored.txt", mended.encode())
    (second,) = run_json("tournament", "cup", "--report", "report.html")
    assert standings(second) == [
        ("=SUM(A1)", 1, 30, 1, [29, 1]),
        ("Chloé", 2, 3, 1, [0, 3]),
        ("Bo &amp; 'Co'", 2, 3, 1, [1, 2]),
    ]
    assert [(game["round"], game["table"]) for game in second["games"]] == [
        *(("Round 1", "Table 1"), ("Round 1", "Table 2"), ("Round 2", "Round 2"))
    ]
    assert (second["needs_review"], second["error"]) == (False, None)

    report = (tmp_path / "report.html").read_text("utf-8")
    assert "<bdi>Bo &amp;amp; &#39;Co&#39;</bdi>" in report
    assert re.search(r'class="mended">Scored from .*Chloé.scored.txt.* is [A-Z]0, not', report)
    (picture,) = re.findall('src="(.*?)"', report)
    assert picture.startswith("data:image/jpeg")
    assert len(picture) < 70_000

    output = run("tournament", "cup", "--excel").stdout_bytes
    assert output.startswith(b"\xef\xbb\xbfrank,player,total,wins,Round 1,Round 2,needs_review")
    names = [row["player"] for row in csv.DictReader(io.StringIO(output.decode("utf-8-sig")))]
    assert names == ["'=SUM(A1)", "Chloé", "Bo &amp; 'Co'"]


def test_points_decide_then_tables_won_and_otherwise_the_place_is_shared(run_json, cup):
    cup({"R/T2/Ann": 2, "R/T2/Bob": 3, "R/T10/Cy": 2, "R/T10/Di": 1, "R/T11/Ed": 2})
    (result,) = run_json("tournament", "cup")
    assert [one[:2] for one in standings(result)] == [
        *(("Bob", 1), ("Cy", 2), ("Ed", 2), ("Ann", 4), ("Di", 5))
    ]
    assert [game["table"] for game in result["games"]] == ["T2", "T10", "T11"]
    assert (result["warnings"], result["needs_review"]) == ([], False)


@pytest.mark.parametrize(
    "later", ["zoé b", "Zoé  B ", "ZoéB", unicodedata.normalize("NFD", "Zoé B")]
)
def test_a_name_matches_whatever_its_case_spacing_or_form(run_json, cup, later):
    cup({"1/Zoé B": 1, f"2/{later}": 2})
    (result,) = run_json("tournament", "cup")
    assert (standings(result), result["warnings"]) == ([("Zoé B", 1, 3, 2, [1, 2])], [])


def test_a_slip_in_a_name_and_the_rounds_it_misses_are_warned_of(run, run_json, cup):
    cup({"R1/Brian": 1, "R2/Brain": 2, "R1/Anna": 3, "R2/Anna": 3, "R1/Anne": 2, "R2/Anne": 1})
    (result,) = run_json("tournament", "cup")
    assert result["warnings"] == [
        "Brian missed R2.",
        "Brain missed R1.",
        "Brian and Brain differ by a letter. If they are one player, rename the files.",
    ]
    assert standings(result)[-1] == ("Brian", 4, 1, 0, [1, None])
    assert (
        run("tournament", "cup", "--format", "csv").stdout.splitlines()[-1]
        == "4,Brian,1,0,1,,false,false"
    )
    assert "Warning: Brian missed R2." in run("tournament", "cup").stdout


def test_a_player_at_two_tables_scores_once_and_needs_review(run, run_json, cup):
    cup({"R/T1/Ann": 1, "R/T2/ann": 3})
    (result,) = run_json("tournament", "cup")
    assert (standings(result), result["needs_review"]) == ([("Ann", 1, 1, 1, [1])], True)
    assert run("tournament", "cup", "--format", "csv").stdout.endswith(",true,true\n")
    assert result["warnings"] == [
        "Ann is at several tables in R: T1, T2. Only the first score counts."
    ]


@pytest.mark.parametrize("second", ["T1/Bob", "T2/Bob"])
def test_two_players_with_one_photo_need_review_and_are_not_merged(
    run_json, write, samples, second
):
    for name in ("T1/Ann", second):
        write(f"cup/R/{name}.jpg", (samples / "kingdom.jpg").read_bytes())
    (result,) = run_json("tournament", "cup")
    assert ([one[0] for one in standings(result)], result["needs_review"]) == (["Ann", "Bob"], True)
    assert "same kingdom" in result["warnings"][0]


def test_a_player_whose_photo_shows_a_whole_table_gets_one_kingdom(run_json, write, samples):
    write("cup/R/Ann.jpg", (samples / "whole-table.jpg").read_bytes())
    (result,) = run_json("tournament", "cup")
    assert (len(result["games"][0]["ranking"]), result["needs_review"]) == (1, True)


def test_a_player_who_could_not_be_scored_stays_and_comes_first_in_the_report(run_json, cup, write):
    cup({"R/Ann": 1})
    write("cup/R/Bob.jpg", b"cut short")
    (result,) = run_json("tournament", "cup", "--report", "r.html", status=1)
    assert (standings(result)[1], result["needs_review"]) == (("Bob", 2, 0, 0, [None]), True)
    report = Path("r.html").read_text("utf-8")
    assert report.index("Bob.jpg was not scored") < report.index("Provisional standings")


def test_a_players_file_without_squares_is_not_taken_for_notes(run_json, cup):
    cup({"R1/Ann": 1, "R1/Bob": 2, "R2/Ann": 3, "R2/Bob": "to follow"})
    (result,) = run_json("tournament", "cup")
    assert result["needs_review"]
    assert any("Bob.txt has a player's name" in warning for warning in result["warnings"])


def test_loose_files_and_notes_are_neither_rounds_nor_tables(run_json, cup):
    cup({"entrants": 3, "R/notes": "Lunch at one", "R/T/Ann": 1, "Admin/todo": "Buy prizes"})
    (result,) = run_json("tournament", "cup")
    assert (standings(result), result["needs_review"]) == ([("Ann", 1, 1, 1, [1])], False)


@pytest.mark.parametrize(("path", "code"), [("gone", "unreadable"), ("cup", "no_kingdom")])
def test_a_folder_without_rounds_says_how_to_lay_one_out(run_json, cup, path, code):
    cup({"Ann": 1})
    (result,) = run_json("tournament", path, status=1)
    assert (result["error"]["code"], result["standings"]) == (code, [])
    assert "DIR/Round 1/Table 1/Name.jpg" in result["error"]["message"]


def test_a_report_replaces_only_a_web_page(run, cup, tmp_path):
    cup({"R/Ann": 1})
    assert run("tournament", "cup", "--report", "cup/R/Ann.txt").exit_code == 2
    assert (tmp_path / "cup/R/Ann.txt").read_text() == "C M1 W0"
