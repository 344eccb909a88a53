from dataclasses import replace

import pytest

from scorer import score_text
from scorer.rules.dominoes import parse_dominoes
from scorer.rules.legality import check_game, check_kingdom
from scorer.rules.options import Options
from scorer.rules.ranking import rank_scores
from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.rules.scoring import score_kingdom
from tests.kingdoms import typed


def playing(**changes):
    return Options(ruleset=replace(KINGDOMINO, name="house", **changes))


def test_a_ruleset_decides_the_box():
    options = playing(dominoes={1: parse_dominoes("W3L3")[0]})
    assert check_kingdom(typed("C W3 L3"), options) == []
    assert check_kingdom(typed("C W0 W0"), options) != []


def test_a_ruleset_decides_the_tiebreaks():
    kingdoms = [typed("W1 W0 C L1 L0"), typed("G1 C L1 F1/. W0 M1 ./. W0 . .")]

    def decider(options):
        return rank_scores([score_kingdom(one, options) for one in kingdoms]).decided_by

    assert decider(Options()) == "crowns"
    assert decider(playing(tiebreaks=("largest_territory",))) == "shared"


def test_a_ruleset_decides_how_many_play_at_each_size():
    kingdoms = [typed("C W0 W0 F0 F0 L0 L0"), typed("C G0 G0"), typed("C S0 S0")]
    roomy = playing(most_players={5: 6, 7: 4})
    assert (Options().for_game(kingdoms).size, roomy.for_game(kingdoms).size) == (5, 7)
    assert check_game(kingdoms, roomy) == []


def test_the_library_refuses_a_keyword_that_is_no_rule():
    with pytest.raises(TypeError, match="harmoney"):
        score_text("C W1", harmoney=True)
