import pickle

import pytest

from scorer.rules.legality import check_kingdom
from scorer.rules.options import OptionError, Options
from scorer.rules.rulesets import QUESTS
from tests.kingdoms import typed

SMALL, WIDE = typed("C W0 W0"), typed("W0 W0 C W0 W0 W0 F0")


@pytest.mark.parametrize(
    ("given", "kingdoms", "size"),
    [
        (None, [SMALL], 5),
        (None, [WIDE], 7),
        (None, [SMALL, WIDE], 7),
        (None, [SMALL, SMALL, WIDE], 5),
        (5, [WIDE], 5),
        ("7", [SMALL, SMALL, SMALL], 7),
    ],
)
def test_only_one_or_two_kingdoms_make_a_duel_by_themselves(given, kingdoms, size):
    assert Options.of(size=given).for_game(kingdoms).size == size


@pytest.mark.parametrize(("others", "needs_review"), [(1, False), (2, True), (3, True)])
def test_among_three_or_more_an_oversized_kingdom_asks_for_review(others, needs_review):
    options = Options.of(size=5).for_game([WIDE, *[SMALL] * others])
    (problem,) = check_kingdom(WIDE, options)
    assert (problem.code, problem.needs_review) == ("too_big", needs_review)


@pytest.mark.parametrize(
    ("values", "option", "message"),
    [
        ({"size": 6}, "size", "5 or 7; got 6"),
        ({"size": "big"}, "size", "5 or 7; got 'big'"),
        ({"dragons": True}, "dragons", "one of middle_kingdom, harmony, giants"),
        ({"quests": ["dragon"]}, "quest", "one of .*bleak-king.*got 'dragon'"),
        ({"quests": "four-corners"}, "quest", "needs a terrain"),
        ({"quests": ["four-corners:w"]}, "quest", "one of wheat.*got 'w'"),
        ({"quests": ["megalomania:wheat"]}, "quest", "takes no terrain"),
    ],
)
def test_a_wrong_value_says_what_is_allowed(values, option, message):
    with pytest.raises(OptionError, match=message) as caught:
        Options.of(**values)
    assert caught.value.option == option


def test_options_survive_plain_values_and_another_process():
    options = Options.of(size=7, giants=True, quests=QUESTS)
    assert Options.of(**options.to_dict()) == options
    assert pickle.loads(pickle.dumps(options)) == options


def test_a_mark_shows_only_while_its_expansion_is_on():
    square = typed("M3g").at((0, 0))
    assert [str(Options.of(giants=on).shown(square)) for on in (True, False)] == ["M3g", "M3"]
