import csv
import io
import re
import unicodedata
from pathlib import Path

import pytest

import scorer


@pytest.fixture
def cup(write):
    """Write a tournament from {"Round/Table/Player": points, up to 3 with a mine, or a grid}."""

    def written(files):
        for name, kingdom in files.items():
            write(f"cup/{name}.txt", f"C M{kingdom} W0" if isinstance(kingdom, int) else kingdom)

    return written


def standings(result):
    return [tuple(one.values())[:5] for one in result["standings"]]


@pytest.mark.slow
def test_from_photos_to_standings_and_report_with_a_misread_mended(
    run, run_json, write, samples, tmp_path
):
    photo, typed = ((samples / name).read_bytes() for name in ("kingdom.jpg", "game/pink.txt"))
    write("cup/Round 1/Table 1/Chloé.jpg", photo)
    write("cup/Round 1/Table 1/=SUM(A1).txt", typed)
    write("cup/Round 1/Table 2/Bo &amp; 'Co'.txt", "C W1 F0")
    write("cup/Round 1/Table 2/Di.txt", "0")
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
        ("Di", 4, 0, 0, [0, None]),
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
    assert names == ["'=SUM(A1)", "Chloé", "Bo &amp; 'Co'", "Di"]


def test_points_decide_then_tables_won_and_otherwise_the_place_is_shared(run_json, cup):
    cup({"R/T2/Ann": 2, "R/T2/Bob": 3, "R/T10/Cy": 2, "R/T10/Di": 1, "R/T11/Ed": 2, "R/T11/Flo": 0})
    (result,) = run_json("tournament", "cup")
    assert [one[:2] for one in standings(result)] == [
        *(("Bob", 1), ("Cy", 2), ("Ed", 2), ("Ann", 4), ("Di", 5), ("Flo", 6))
    ]
    assert [game["table"] for game in result["games"]] == ["T2", "T10", "T11"]
    assert (result["warnings"], result["needs_review"]) == ([], False)


@pytest.mark.parametrize(
    "later", ["zoé b", "Zoé  B ", "ZoéB", unicodedata.normalize("NFD", "Zoé B")]
)
def test_a_name_matches_whatever_its_case_spacing_or_form(run_json, cup, later):
    cup({"1/Zoé B": 1, f"2/{later}": 2, "1/Al": 0, "2/Al": 0})
    (result,) = run_json("tournament", "cup")
    assert (standings(result)[0], result["warnings"]) == (("Zoé B", 1, 3, 2, [1, 2]), [])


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
        == "4,Brian,1,0,1,,false,false,1,0.5"
    )
    assert "Warning: Brian missed R2." in run("tournament", "cup").stdout


def test_a_player_at_two_tables_scores_once_and_needs_review(run, run_json, cup):
    cup({"R/T1/Ann": 1, "R/T1/Bo": 0, "R/T2/ann": 3, "R/T2/Cy": 0})
    (result,) = run_json("tournament", "cup")
    assert (standings(result)[0], result["needs_review"]) == (("Ann", 1, 1, 1, [1]), True)
    assert "1,Ann,1,1,1,true,true," in run("tournament", "cup", "--format", "csv").stdout
    assert result["warnings"] == ["Ann has more than one result in R. Only the first score counts."]


@pytest.mark.parametrize("second", ["T1/Bob", "T2/Bob"])
def test_two_players_with_one_photo_need_review_and_are_not_merged(
    run_json, write, samples, second
):
    for name in ("T1/Ann", second):
        write(f"cup/R/{name}.jpg", (samples / "kingdom.jpg").read_bytes())
    (result,) = run_json("tournament", "cup")
    assert ([one[0] for one in standings(result)], result["needs_review"]) == (["Ann", "Bob"], True)
    assert "same kingdom" in " ".join(result["warnings"])


def test_a_player_whose_photo_shows_a_whole_table_gets_one_kingdom(run_json, write, samples):
    write("cup/R/Bob.txt", "41")
    write("cup/R/Ann.jpg", (samples / "whole-table.jpg").read_bytes())
    (result,) = run_json("tournament", "cup")
    assert (len(result["games"][0]["ranking"]), result["needs_review"]) == (2, True)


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
    assert any("Bob.txt holds no kingdom" in warning for warning in result["warnings"])


TABLE = {"Round 1/Table 1/Ann": 1, "Round 1/Table 1/Bob": 2}


def test_clutter_and_files_beside_the_rounds_leave_the_standings_final(run_json, cup, write):
    cup(TABLE | {"entrants": "Ann/Bob"})
    for name in (".DS_Store", "Thumbs.db", "desktop.ini", "IMG_1.AAE", "~$Ann.xlsx", "._Ann.txt"):
        write(f"cup/Round 1/Table 1/{name}", b"\0")
    write("cup/Round 1.zip", b"PK")
    (result,) = run_json("tournament", "cup")
    assert (result["warnings"], result["needs_review"]) == ([], False)


@pytest.mark.parametrize(
    "name",
    [
        "Round 2.zip",
        "Round 1/Table 2.zip",
        "Round 1/Table 1/Chloé.rtf",
        "Round 1/Table 1/Ann.xlsx",
        "Round 1/Table 1/Cy",
        "Round 1/Table 1/Cy.MOV",
        "Round 1/Table 1/Cy.txt",
        "Round 2/Table 1/Ann.txt",
        "Round 2/Table 1/Ann.docx",
    ],
)
def test_a_file_that_was_not_scored_is_named_and_makes_the_standings_provisional(
    run_json, cup, write, name
):
    cup(TABLE)
    write(f"cup/{name}", b"to follow")
    (result,) = run_json("tournament", "cup")
    assert result["needs_review"]
    assert any(str(Path(name)) in warning for warning in result["warnings"])


def test_an_empty_table_is_still_out_but_an_empty_round_has_not_begun(run_json, cup, tmp_path):
    cup(TABLE)
    (tmp_path / "cup/Round 2/Table 1").mkdir(parents=True)
    assert not run_json("tournament", "cup")[0]["needs_review"]
    (tmp_path / "cup/Round 1/Table 2").mkdir()
    assert run_json("tournament", "cup")[0]["needs_review"]


@pytest.mark.parametrize(
    "name",
    ["Ana.scored (1)", "Ana.scored - Copy", "Copy of Ana.scored", "Ana.scored.txt", "Ana.jpg"],
)
def test_a_renamed_correction_still_corrects_its_photo(run_json, cup, write, name):
    cup({"R/Bob": 1, f"R/{name}": 3})
    write("cup/R/Ana.jpg", b"too dark to read")
    (result,) = run_json("tournament", "cup")
    assert standings(result) == [("Ana", 1, 3, 1, [3]), ("Bob", 2, 1, 0, [1])]


@pytest.mark.parametrize(("one", "other"), [("Moss, Rita", "Rita Moss"), ("Chloé", "Chloé (1)")])
def test_two_names_that_may_be_one_player_are_pointed_out(run_json, cup, one, other):
    cup({f"R1/{one}": 1, "R1/Bob": 2, f"R2/{other}": 3, "R2/Bob": 2})
    (result,) = run_json("tournament", "cup")
    assert result["needs_review"]
    assert result["warnings"][-1].startswith(f"{one} and {other} may be one player.")


@pytest.mark.slow
def test_a_photo_of_the_whole_table_is_named_by_colour_until_its_name_gives_the_players(
    run_json, write, samples
):
    photo = write("cup/R/T/IMG_0042.jpg", (samples / "whole-table.jpg").read_bytes())
    (result,) = run_json("tournament", "cup")
    totals = {one["castle_colour"]: one["total"] for one in result["games"][0]["ranking"]}
    players = {one["player"] for one in result["standings"]}
    assert len(totals) > 2
    assert players == {f"{colour.title()} (R, T)" for colour in totals}
    assert result["needs_review"]

    example = result["warnings"][0].partition("like this: ")[2]
    photo.rename(photo.with_stem(re.sub(r"(\w+)=NAME", r"\1=Mx \1", example)))
    (result,) = run_json("tournament", "cup")
    assert {one["player"][3:]: one["total"] for one in result["standings"]} == totals
    assert not result["needs_review"]


def test_totals_byes_and_a_final(run, run_json, cup, write):
    cup({"R1/T/Ann": "40", "R1/T/Bob": "# recounted/45;;", "R1/Cy": "Bye", "R1/T/Di": 3})
    cup({"Final/Ann": "50", "Final/Bob": "20"})
    write("cup/R1/T/Ann.jpg", b"too dark to read")
    arguments = ("tournament", "cup", "--final", "final", "--rank-by", "places")
    (result,) = run_json(*arguments, "--report", "report.html")
    assert standings(result) == [
        *(("Ann", 1, 40, 0, [40, 50]), ("Bob", 2, 45, 1, [45, 20])),
        *(("Cy", 3, 29, 1, [29, None]), ("Di", 4, 3, 0, [3, None])),
    ]
    assert [one["place_points"] for one in result["standings"]] == [3, 5, 5, 1]
    assert (result["warnings"], result["needs_review"]) == ([], False)
    assert "Place points" in Path("report.html").read_text("utf-8")
    assert "Cy had a bye in R1." in run(*arguments).stdout
    assert run("tournament", "cup", "--final", "Finale").exit_code == 2


def test_game_takes_a_total_too(run, run_json, write):
    write("table/Ann.txt", "67")
    write("table/Bob.txt")
    (game,) = run_json("game", "table")
    assert [(one["player"], one["total"]) for one in game["ranking"]] == [("Ann", 67), ("Bob", 1)]
    assert "wins with 67 points" in run("game", "table").stdout
    assert scorer.score_game({"Ann": "67", "Bob": "C W1"}).draw().width > 0


def test_a_copied_round_under_a_new_name_is_pointed_out(run_json, cup):
    cup({f"{name}/{player}": "40" for name in ("R1", "R2") for player in ("Ann", "Bob", "Cyril")})
    (result,) = run_json("tournament", "cup")
    assert result["needs_review"]
    assert result["warnings"] == ["R2 has the same tables and scores as R1. Is it a copy?"]


def test_a_round_that_was_unpacked_into_a_folder_of_its_own_keeps_its_tables(run_json, cup):
    cup({f"R/R/{path}": 1 for path in ("A/Ann", "A/Bob", "B/Cy", "B/Di")})
    assert [game["table"] for game in run_json("tournament", "cup")[0]["games"]] == ["A", "B"]


@pytest.mark.parametrize(
    ("folder", "named", "line"),
    [
        ("round-copied", "Round 1 - Copy", ("Bruno", 1, 58, 0, [29, 29])),
        ("player-file-passed-over", "Chloé.rtf", ("Bruno", 1, 29, 1, [29])),
        ("total-only", None, ("Chloé", 1, 67, 1, [67])),
        ("lone-player-wins", "Chloé.txt", ("Chloé", 2, 29, 0, [29])),
        ("apostrophe", None, ("Kim O'Dell", 4, 49, 1, [29, 20])),
        ("wrapper-folder", None, ("Bruno", 1, 58, 0, [29, 29])),
    ],
)
def test_the_shared_folders(run_json, shared_data, folder, named, line):
    (result,) = run_json("tournament", shared_data / "tournaments" / folder)
    assert line in standings(result)
    assert result["needs_review"] == bool(named)
    assert [named in warning for warning in result["warnings"]] == [True] * bool(named)


@pytest.mark.parametrize(
    "order",
    [
        ["Round 1", "Round 2", "Round 10", "Quarterfinal", "Semifinal", "Final"],
        ["Ronde 1", "Quarts de finale", "Demi-finale", "Finale"],
    ],
)
def test_the_final_comes_last(run_json, cup, order):
    cup({f"{name}/{player}": 1 for name in order for player in ("Ann", "Bob")})
    assert run_json("tournament", "cup")[0]["rounds"] == order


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
