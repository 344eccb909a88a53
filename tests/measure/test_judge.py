from dataclasses import replace

import pytest

from scorer import KingdomResult, ScorerError, ScoreResult
from scorer.game.ranking import Entrant, rank_game
from scorer.measure.confusion import confusion_of
from scorer.measure.judge import judge
from scorer.measure.truth import TrueKingdom
from scorer.rules.options import Options
from scorer.rules.scoring import score_kingdom
from scorer.vision.review.causes import Cause
from tests.kingdoms import typed

ONE = "C W1 F0 / . W0 L0"
TURNED = ". C / W0 W1 / L0 F0"
MIRRORED = "F0 W1 C / L0 W0 ."
WRONG_TOTAL = "C W1 F1 / . W0 L0"
OTHER = "C M3 W0"


def judgement(truths, readings, total_only=False):
    """A reading that ends in ? is flagged."""
    kingdoms = [
        replace(
            KingdomResult.of(typed(grid.rstrip("?")), Options()),
            causes=(Cause.UNSURE,) * grid.endswith("?"),
        )
        for grid in readings
    ]
    error = None if kingdoms else ScorerError("no_kingdom", "None.")
    true = [TrueKingdom(k, score_kingdom(k).total, total_only) for k in map(typed, truths)]
    return judge(true, ScoreResult("a.jpg", tuple(kingdoms), error))


@pytest.mark.parametrize(
    ("truths", "readings", "expected"),
    [
        ([ONE], [TURNED], {"exact"}),
        ([ONE], [TURNED + "?"], {"exact", "flagged"}),
        ([ONE], [MIRRORED], set()),
        ([ONE], [WRONG_TOTAL], {"silent_error"}),
        ([ONE], [WRONG_TOTAL + "?"], {"flagged"}),
        ([ONE], [], {"flagged"}),
        ([ONE], [ONE, OTHER], {"silent_error"}),
        ([ONE], [OTHER + "?", ONE], {"exact", "flagged"}),
        ([ONE, OTHER], [OTHER, TURNED], {"exact"}),
        ([ONE, OTHER], [OTHER], {"silent_miss", "silent_error"}),
        ([ONE, ONE], [ONE], {"silent_miss", "silent_error"}),
        ([ONE, OTHER], [OTHER + "?", WRONG_TOTAL], {"flagged", "silent_error"}),
        ([], [], {"exact", "flagged"}),
        ([], [ONE + "?"], {"exact", "flagged"}),
        ([], [ONE], {"silent_error"}),
    ],
)
def test_judgements(truths, readings, expected):
    judged = judgement(truths, readings)
    names = ("exact", "flagged", "silent_error", "silent_miss")
    assert {name for name in names if getattr(judged, name)} == expected


def test_only_the_total_counts_when_the_truth_says_so():
    assert judgement([ONE], [MIRRORED], total_only=True).exact
    assert not judgement([ONE], [WRONG_TOTAL], total_only=True).exact


@pytest.mark.parametrize(
    ("reading", "right", "squares", "fault"),
    [
        (". C / W0 W1 / L0 F1", 4, 5, "3 points for 2 (F0 as F1)"),
        ("W1 F0 / W0 L0", 4, 5, "2 points for 2 (C as empty)"),
        ("S0 C W1 F0 / . . W0 L0", 5, 6, "2 points for 2 (empty as S0)"),
    ],
)
def test_squares_are_compared_under_the_best_turn_and_shift(reading, right, squares, fault):
    judged = judgement([ONE], [reading])
    assert (judged.right_squares, judged.squares, judged.faults) == (right, squares, (fault,))


def test_the_matrix_has_true_faces_in_rows_and_counts_missed_and_invented_squares():
    judged = judgement(["C W1 F0 F0 / . W0 L0 ."], [". C / W0 W1 / . F0 / S0 F1"])
    figures = confusion_of(judged.comparisons)
    labels, matrix = figures["confusion"].values()
    assert labels == ["W0", "W1", "F0", "F1", "L0", "S0", "C", "."]
    mistakes = {
        (true, read): count
        for true, row in zip(labels, matrix, strict=True)
        for read, count in zip(labels, row, strict=True)
        if count and true != read
    }
    assert mistakes == {("F0", "F1"): 1, ("L0", "."): 1, (".", "S0"): 1}
    assert figures["by_face"]["F0"] == {"squares": 2, "precision": 1, "recall": 0.5}
    assert figures["by_face"]["F1"] == {"squares": 0, "precision": 0, "recall": None}
    assert figures["by_face"]["L0"] == {"squares": 1, "precision": None, "recall": 0}


@pytest.mark.parametrize(
    ("true", "read", "answers"),
    [
        ("pink", "pink", ("right",)),
        ("pink", None, ("null",)),
        ("pink", "blue", ("wrong",)),
        (None, "blue", ()),
    ],
)
def test_a_castle_of_known_colour_is_right_null_or_wrong(true, read, answers):
    result = replace(KingdomResult.of(typed(ONE), Options()), castle_colour=read)
    judged = judge([TrueKingdom(typed(ONE), 2, castle=true)], ScoreResult("a.jpg", (result,)))
    assert (judged.castles, judged.exact) == (answers, True)


@pytest.mark.parametrize(("extra", "twice"), [(TURNED, 1), (WRONG_TOTAL, 1), (OTHER, 0)])
def test_a_game_counts_the_kingdoms_that_it_lists_twice(extra, twice):
    game = rank_game([Entrant(typed(grid)) for grid in (ONE, extra)], Options())
    judged = judge([TrueKingdom(typed(ONE), 2)], game)
    assert (judged.counted_twice, judged.exact, judged.silent_error) == (twice, False, True)
