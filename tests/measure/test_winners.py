from scorer.game.found import Found
from scorer.game.scoring import score_found
from scorer.measure.judge import judge
from scorer.measure.truth import TrueKingdom
from scorer.measure.winners import WinnerJudgement
from scorer.rules.options import Options
from scorer.rules.territories import territory_points
from tests.kingdoms import typed
from tests.vision.readings import reading


def judged(seen, true):
    scored = score_found(Found("", readings=tuple(map(reading, seen))), Options())
    return judge([TrueKingdom(typed(one), territory_points(typed(one))) for one in true], scored)


def test_a_doubt_far_from_the_winner_takes_no_question():
    judgement = judged(["C G1~G2 W0", "C M3 W0"], ["C G2 W0", "C M3 W0"])
    assert (judgement.winner, judgement.outside_range) == (WinnerJudgement(0, wrong=False), 0)


def test_a_close_game_is_answered_from_the_truth_however_it_is_turned():
    judgement = judged(["C G1~G2 W0", "C F1 W0"], ["W0 / G2 / C", "C F1 W0"])
    assert judgement.winner == WinnerJudgement(1, wrong=False)


def test_a_confident_misreading_is_outside_its_range_and_crowns_the_wrong_player():
    judgement = judged(["C L0 W0", "C F1 W0"], ["C G2 W0", "C F1 W0"])
    assert (judgement.winner, judgement.outside_range) == (WinnerJudgement(0, wrong=True), 1)
