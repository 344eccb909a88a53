from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from scorer.best import answer, search
from scorer.best.answer import finished, search_best, search_small_change
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE, Kingdom, longest_span, sides
from scorer.rules.legality import unplaceable_squares
from scorer.rules.options import Options
from scorer.rules.scoring import score_kingdom
from scorer.rules.tiling import tilings
from tests.kingdoms import played, typed


def best_of(kingdom, size=5, **rules):
    return finished(search_best(kingdom, Options.of(size, **rules)))


def may_lay(squares, halves):
    return any(
        squares[side].terrain in (None, half.terrain)
        for place, half in halves.items()
        for side in sides(place)
        if side in squares
    )


def assert_playable(best, kingdom, options):
    """Lay the answer out again, one domino at a time."""
    targets = dict(best.layout.targets)
    assert sorted(p for piece in targets for p in piece) == [p for p, _ in kingdom.squares()]
    squares = {targets.pop((kingdom.castle,))[0]: CASTLE}
    hand = Counter(frozenset(map(kingdom.at, piece)) for piece in targets)
    assert hand <= Counter(map(frozenset, BASE_BOX))
    waiting = [dict(zip(new, map(kingdom.at, old), strict=True)) for old, new in targets.items()]
    assert all(b in sides(a) for a, b in (*targets, *targets.values()))
    while waiting:
        waiting.remove(halves := next(one for one in waiting if may_lay(squares, one)))
        assert not halves.keys() & squares.keys()
        squares |= halves
    laid = Kingdom.from_squares(squares)
    assert longest_span(squares) <= options.size
    assert (laid.lines(), score_kingdom(laid, options).total) == (best.grid, best.total)


def every_layout(squares, hand, frame):
    """Cover the frame's first free place with each domino in each turn, or leave it empty."""
    if not hand:
        yield squares, []
    elif len(free := [place for place in frame if place not in squares]) >= 2 * len(hand):
        yield from every_layout(squares, hand, free[1:])
        for index, other in product(range(len(hand)), set(sides(free[0])) & set(free)):
            for first, second in (hand[index], hand[index][::-1]):
                laid, rest = (
                    squares | {free[0]: first, other: second},
                    hand[:index] + hand[index + 1 :],
                )
                for whole, pairs in every_layout(laid, rest, free):
                    yield whole, [(0, free[0], other), *pairs]


@pytest.mark.parametrize("seed", range(20))
def test_every_answer_can_be_played_from_the_same_dominoes(seed):
    chance = Random(seed)
    kingdom = played(chance.sample(BASE_BOX, chance.choice([6, 12, 48])), chance)
    options = Options.of(5, middle_kingdom=seed % 2 == 1, harmony=True)
    best = finished(search_best(kingdom, options, nearest=seed % 4 < 2))
    assert_playable(best, kingdom, options)
    assert best.total >= score_kingdom(kingdom, options).total


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_small_kingdoms_agree_with_brute_force(seed, monkeypatch):
    """A 3×3 frame is tight enough to keep many hands from joining every terrain."""
    monkeypatch.setitem(search.NEAREST_STEPS, 3, 10**6)
    monkeypatch.setattr(answer, "obstacle", lambda *_: None)
    chance = Random(seed)
    size, frame = 3, list(product(range(3), repeat=2))
    kingdom = played(chance.sample(BASE_BOX[18:], 9 if seed > 3 else 3), chance, size)
    options = Options(size, Options.of(middle_kingdom=seed % 2 == 1).quests)
    totals = []
    for pairs in tilings([dict(kingdom.squares())], BASE_BOX):
        hand = [(kingdom.at(a), kingdom.at(b)) for _, a, b in pairs]
        totals += [
            score_kingdom(Kingdom.from_squares(squares), options).total
            for castle in frame[:2] + frame[4:5]  # The other places are these, turned.
            for squares, laid in every_layout({castle: CASTLE}, hand, frame)
            if not unplaceable_squares(squares, laid)
        ]
    best = finished(search_best(kingdom, options))
    assert (best.total, best.proved) == (max(totals), True)
    assert_playable(best, kingdom, options)


def test_the_nearest_layout_leaves_the_other_pieces_where_they_are():
    best = best_of(typed("W0 W0 C W1 F0"))
    assert (best.total, best.moved, best.proved) == (3, 1, True)


@pytest.mark.parametrize(
    ("grid", "total"),
    [
        ("L1 W0 W0 / . C G1 / . F1 G0 / L1 F0 .", 8),
        ("G2 L0 W0 W0 M2 / L0 C M1 . . / L0 . . . .", 8),
    ],
)
def test_one_move_is_found_though_three_reach_the_same_total(grid, total):
    best = best_of(typed(grid))
    assert (best.total, best.moved) == (total, 1)


def test_a_perfect_kingdom_stays_as_it_is():
    best = best_of(typed("C W1 F0 / . W0 W0"))
    assert best.to_dict() == {
        "total": 3,
        "grid": ["C W1 F0", ". W0 W0"],
        "moved": 0,
        "proved": True,
    }


def test_middle_kingdom_is_worth_splitting_a_small_territory():
    kingdom = typed("C W1 F0 / . W0 W0")
    assert best_of(kingdom, middle_kingdom=True).total == 11


def test_a_castle_alone_is_perfect():
    assert best_of(typed("C"), middle_kingdom=True).to_dict()["total"] == 10


@pytest.mark.parametrize(
    ("rows", "rules", "reason"),
    [
        ("C M3 M3", {}, answer.UNBUILDABLE),
        ("C W0 W0 W0 W0 W1 F0", {}, answer.UNBUILDABLE),
        ("C M3+giant W0", {}, answer.HAS_PIECES),
        ("C M3 W0", {"quests": ["lost-corner"]}, answer.HAS_PIECES),
    ],
)
def test_it_says_why_there_is_no_answer(rows, rules, reason):
    assert best_of(typed(rows), **rules) == reason


def test_a_domino_laid_against_the_rules_is_moved_to_a_legal_place():
    kingdom = typed("C W1 F0 G0 G0")
    best = best_of(kingdom)
    assert (best.total, best.moved) == (1, 1)
    assert_playable(best, kingdom, Options(5))


def test_a_search_that_runs_out_of_steps_says_so_and_repeats_itself(monkeypatch):
    monkeypatch.setattr(search, "TOTAL_STEPS", 5)
    kingdom = played(Random(1).sample(BASE_BOX, 48), Random(1))
    one, other = (finished(search_best(kingdom, Options(5), nearest=False)) for _ in range(2))
    assert not one.proved and one == other
    assert_playable(one, kingdom, Options(5))


def test_the_search_can_be_paused_after_each_step():
    kingdom = played(Random(2).sample(BASE_BOX, 48), Random(2))
    paused = search_best(kingdom, Options(5), nearest=False)
    assert len(list(islice(paused, 10))) == 10
    assert finished(paused) == finished(search_best(kingdom, Options(5), nearest=False))


def test_the_best_change_of_two_dominoes_is_legal_and_gains():
    kingdom = played(Random(3).sample(BASE_BOX, 48), Random(3))
    change = finished(search_small_change(kingdom, Options(5)))
    assert change.moved <= 2 and change.total > score_kingdom(kingdom).total
    assert_playable(change, kingdom, Options(5))
    assert finished(search_small_change(typed("C W1 F0"), Options(5))) is None
