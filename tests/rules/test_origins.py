import csv
import json
import random

import pytest
from click.testing import CliRunner

from scorer import ScorerError, Square, Terrain, score_game, score_photo, score_text
from scorer.cli.app import app
from scorer.notation.grids import parse_grid
from scorer.notation.typed_lines import numbered_lines
from scorer.present.advice import fit_text
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options
from scorer.rules.rulesets import EVERY_RULESET
from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.rules.rulesets.origins.modes import ORIGINS
from scorer.rules.scoring import score_kingdom
from scorer.vision.reading import KINDS
from tests.advice.brute_force import placements
from tests.kingdoms import played, typed

EXAMPLE = "C V1 J0+fire1 J1/D0 G0+resource G0+resource D0"
WITH_TOTEM = EXAMPLE.replace("C", "C+mammoth-totem")
WITH_TRIBE = "C V1 J0+fire1 J1/D0+hunter G0+resource G0+resource D0+warrior2"


def scored(grid, rules="origins-tribe", **more):
    return score_text(grid.replace("/", "\n"), rules=rules, **more).kingdoms[0]


def game(*grids, rules="origins-totem", **more):
    return score_game([grid.replace("/", "\n") for grid in grids], rules=rules, **more)


def doubts(result):
    return [problem.code for problem in result.problems if problem.needs_review]


@pytest.mark.parametrize(
    ("grid", "rules", "total", "bonuses"),
    [
        (EXAMPLE, "origins", 4, {}),
        (EXAMPLE, "origins-tribe", 4, {}),
        (EXAMPLE, "origins-totem", 6, {"origins:resources": 2}),
        (WITH_TOTEM, "origins-totem", 9, {"origins:resources": 2, "origins:mammoth-totem": 3}),
        (WITH_TRIBE, "origins-tribe", 9, {"origins:hunter": 3, "origins:warriors": 2}),
    ],
)
def test_the_example_in_each_mode(grid, rules, total, bonuses):
    result = scored(grid, rules)
    assert (result.total, result.bonuses, result.needs_review) == (total, bonuses, False)
    assert result.crowns == 2


@pytest.mark.parametrize(
    ("grid", "total"),
    [
        ("C V3 V2 V1", 0),
        ("L0+resource D0+fishing-child L0+resource/C G0+resource L0+resource", 9),
        ("J0+resource D0+gatherer Q0+resource/C D0+sculptor D0+painter", 4 + 5 + 2),
        ("V2 D0+fire-lady Q2/C J0+fire2 L1", 2 + 2 + 1 + 5),
        ("C D0+shaman D0+warrior1/. V1+shaman .", 4 + 4 + 1),
        ("D0+warrior1 D0+warrior1 C/. D0+warrior2 ./. . D0+warrior1", 12 + 1),
    ],
)
def test_the_cavemen(grid, total):
    result = scored(grid)
    assert (result.total, doubts(result)) == (total, [])


def test_the_totems_and_the_bonuses():
    grid = "G0 C+mammoth-totem+fish-totem+mushroom-totem+flint-totem G0"
    assert scored(grid, "origins-totem", middle_kingdom=True).total == 18 + 10


def test_the_box_is_the_published_one(shared_data):
    with (shared_data / "origins" / "dominoes.csv").open() as file:
        rows = list(csv.reader(file))[1:]
    assert {
        int(row[0]): tuple(
            Square(Terrain(terrain), int(fires) + int(craters))
            for terrain, fires, craters in (row[1:4], row[4:])
        )
        for row in rows
    } == ORIGINS.dominoes


@pytest.mark.parametrize("seed", range(3))
def test_a_played_kingdom_has_no_warning_and_needs_no_flag(seed):
    chance = random.Random(seed)
    result = scored("/".join(played(chance.sample(ORIGINS.box, 12), chance).lines()), None)
    assert (result.options.ruleset, result.warnings) == (ORIGINS, [])


def test_a_tie_goes_to_the_largest_region_even_of_volcanoes_and_then_to_fires():
    assert game("C J1 V1 V1 V3", "C G1 L0 L0", rules="origins").margin == (3, 2)
    result = game("C J1 J0 V3", "C G1 L1 D0 D0", rules="origins")
    assert (result.decided_by, result.margin, result.options.size) == ("crowns", (2, 1), 7)


@pytest.mark.parametrize(
    ("grid", "code", "cause"),
    [
        ("C V1 V1+fire1", "misplaced_fire", "no volcano and has no fire. See row 1, column 3"),
        ("C V1 J1+fire1", "misplaced_fire", "has no fire"),
        ("V1 V1 J0+fire1+fire1", "misplaced_fire", "lies alone"),
        ("C V1 J0+fire2", "fire_without_volcano", "with 2 craters"),
        ("V3 C J0+fire3", "fire_without_volcano", "no further away than 1 square"),
        ("V1 C J0+fire1 D0+fire1", "fire_without_volcano", "a volcano of its own"),
        ("C D0+resource", "misplaced_resource", "grassland, lake, jungle or quarry"),
        ("C J1+resource", "misplaced_resource", "with no fire"),
        ("C J1+hunter", "misplaced_caveman", "no fire, token or resource"),
        ("C J0+hunter+resource", "misplaced_caveman", "stands alone"),
        ("C D0+warrior3 D0+warrior3", "too_many_pieces", "2 times, but the box has 1"),
        ("C+fish-totem D0 D0", "foreign_piece", "not from Origins, Tribe mode"),
        ("C W1 W0", "expansion_square", "Only Kingdomino"),
    ],
)
def test_a_piece_that_cannot_be_there_gets_its_cause(grid, code, cause):
    result = scored(grid)
    assert code in doubts(result) and result.needs_review
    assert cause in " ".join(result.warnings)


def test_each_token_finds_a_volcano_where_one_can():
    # The first token could come from either volcano, and the second only from the first.
    assert doubts(scored("V1 C D0+fire1 D0 V1/J0+fire1 . . . .")) == []


@pytest.mark.parametrize(
    ("one", "other", "codes"),
    [
        ("C+fish-totem L0+resource L0", "C L0+resource D0", []),
        ("C L0+resource L0+resource", "C+fish-totem L0+resource D0", ["totem_without_majority"]),
        ("C L0+resource L0", "C L0+resource D0", ["no_totem"]),
        ("C+fish-totem L0 L0", "C+fish-totem D0 D0", ["too_many_pieces"]),
        ("C L0+fish-totem L0", "C D0 D0", ["totem_off_hut"]),
    ],
)
def test_the_totems_of_a_whole_game_are_checked(one, other, codes):
    result = game(one, other)
    assert (doubts(result.in_order[0].result), result.winner_certain) == (codes, not codes)


@pytest.mark.parametrize(
    ("grid", "rules", "codes"),
    [
        (WITH_TOTEM, "origins-totem", []),
        (WITH_TRIBE, "origins-tribe", []),
        (EXAMPLE, "origins", ["unnamed_mode"]),
    ],
)
def test_without_a_flag_the_pieces_tell_the_mode_or_it_is_asked_for(grid, rules, codes):
    result = scored(grid, None)
    assert (result.options.ruleset.name, doubts(result)) == (rules, codes)


@pytest.mark.parametrize("rules", [{"giants": True}, {"quests": ["lost-corner"]}])
def test_kingdominos_additions_are_refused(rules):
    with pytest.raises(ValueError, match="is not played with Origins"):
        scored("C D0 D0", **rules)


def test_a_slip_of_the_finger_does_not_make_a_desert():
    with pytest.raises(
        ScorerError, match="Line 2: 'D0' is from Origins, but this grid is read as K"
    ):
        scored("C W1 W0/F0 D0 .", None)


@pytest.mark.parametrize("title", ["J Smith", "Q1", "V2 final", "D", "Hunter"])
def test_its_letters_and_words_may_still_be_a_title_above_kingdomino(title):
    assert scored(f"{title}/C W1 W0", None).grid == ["C W1 W0"]


@pytest.mark.parametrize("top", ["V1 . .", "d - -", ". . j"])
def test_a_lone_square_in_its_first_row_is_no_title(top):
    assert len(scored(f"Ana/{top}/G0 C L0").grid) == 2


@pytest.mark.parametrize("text", ["C J1 J0", "C G0+resource G0"])
def test_where_only_the_other_games_are_played_it_is_refused(text):
    with pytest.raises(ScorerError, match="is from Origins"):
        parse_grid(numbered_lines(text))


def test_a_photo_gets_a_clear_error_and_a_typed_file_beside_it_counts(samples, tmp_path):
    with pytest.raises(ScorerError, match="without a taught box"):
        score_photo(samples / "kingdom.jpg", rules="origins")
    (tmp_path / "Ana.jpg").write_bytes((samples / "kingdom.jpg").read_bytes())
    assert score_game(tmp_path, rules="origins").error.code == "no_kingdom"
    (tmp_path / "Ana.txt").write_text("C J1 J0")
    result = score_game(tmp_path, rules="origins")
    assert ([one.total for one in result.ranking], result.winner_certain) == ([2], True)


def test_a_tournament_and_its_report(tmp_path):
    (tmp_path / "R").mkdir()
    (tmp_path / "R/Ana.txt").write_text(WITH_TOTEM.replace("/", "\n"))
    (tmp_path / "R/Bo.txt").write_text("C Q2 L0")
    report = tmp_path / "report.html"
    flags = ["--rules", "origins-totem", "--format", "json", "--report", str(report)]
    result = json.loads(CliRunner().invoke(app, ["tournament", str(tmp_path), *flags]).stdout)
    assert [one["total"] for one in result["standings"]] == [9, 2]
    used = {
        name: report.read_text("utf-8").count(f'"#{name}"') for name in ("crown", "fire", "mammoth")
    }
    assert used == {"crown": 0, "fire": 3, "mammoth": 2}


@pytest.mark.parametrize(
    ("grid", "rules", "number", "gain"),
    [
        ("C J0 J0", "origins", 44, 6),
        ("C J0+resource J0+resource", "origins-totem", 44, 6),
        ("C D0+hunter D0", "origins-tribe", 12, 6),
    ],
)
def test_advice_brings_a_dominos_resources_and_throws_its_fire(grid, rules, number, gain):
    (fit,) = game(grid, rules=rules, offer=number).ranking[0].result.advice.fits
    assert (fit.gain, doubts(scored("/".join(fit.grid), rules))) == (gain, [])


@pytest.mark.parametrize("number", [28, 42, 48])
def test_advice_finds_the_best_throw_of_all(number):
    grid = "D0+hunter G0+resource G0+resource/C G0+hunter G0+resource/D0+fire-lady J0 J0+warrior3"
    options, squares = Options.of(5, rules="origins-tribe"), dict(typed(grid).squares())
    domino = ORIGINS.dominoes[number]
    (token,) = typed(f"C+fire{domino[1].crowns}").rows[0][0].marks
    (resource,) = typed("C+resource").rows[0][0].marks
    first = domino[0].with_marks([resource] * (domino[0].terrain != "desert"))
    totals = []
    for laid in placements(squares, (first, domino[1]), 5):
        _, (row, col) = laid
        for place, square in (squares | laid).items():
            is_near = max(abs(place[0] - row), abs(place[1] - col)) <= 4 - domino[1].crowns
            if is_near and square.terrain and not square.crowns:
                after = squares | laid | {place: square.with_marks([token])}
                totals.append(score_kingdom(Kingdom.from_squares(after), options).total)
    result = game(grid, rules="origins-tribe", offer=number).ranking[0].result
    assert result.advice.fits[0].gain == max(totals) - result.total


def test_advice_says_where_the_token_lands():
    result = game("J0 J1 C", rules="origins", offer=48).ranking[0].result
    assert fit_text(result, result.advice.fits[0]).endswith("and +fire3 at row 1, column 1.")


def test_a_best_layout_needs_a_kingdom_without_volcanoes():
    assert scored("J0 J0 C D0 J1", "origins").best_layout().total == 3
    assert scored("J0 J0 C D0 V1", "origins").best_layout() is None


def test_a_new_game_changes_nothing_of_kingdomino():
    assert "".join(terrain.letter for terrain in KINGDOMINO.terrains) == "WFLGSM"
    assert " ".join(str(kind or ".") for kind in KINDS) == (
        "F0 F1 G0 G1 G2 L0 L1 M0 M1 M2 M3 S0 S1 S2 W0 W1 T0 C ."
    )
    assert len({terrain.letter for terrain in Terrain}) == len(Terrain)


def test_each_game_is_logged_as_itself():
    logged = {name: one.logged_as.for_bg_stats() for name, one in EVERY_RULESET.items()}
    assert [one.get("bggId") for one in logged.values()] == [204583, 232043, 232043, *[None] * 3]
    assert logged["origins-tribe"] == {
        "name": "Kingdomino Origins",
        "sourceGameId": "kingdomino-origins",
    }
