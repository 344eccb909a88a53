from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.tournament.draw import draw_final, draw_round
from scorer.tournament.rounds import Round
from tests.tournament.events import repeated_meetings, simulate, table


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(2, 45), st.sampled_from([4, 2]), st.sampled_from(["points", "wins", "places"]))
def test_every_player_is_seated_once_at_a_table_of_a_legal_size(players, size, rank_by):
    byes = Counter()
    for draw, _ in simulate(players, 3, seed=players, table_size=size, rank_by=rank_by):
        seated = [name for names in draw.tables for name in names]
        assert sorted([*seated, *draw.byes]) == sorted(f"Player {n}" for n in range(players))
        sizes = Counter(map(len, draw.tables))
        if size == 2 or players == 2:
            assert (set(sizes), len(draw.byes)) == ({2}, players % 2)
        else:
            assert set(sizes) <= {3, 4}
            assert (sizes[3] < 4, len(draw.byes)) == (True, players == 5)
        byes.update(draw.byes)
    assert set(byes.values()) <= {1}


@pytest.mark.parametrize(("players", "size", "rounds"), [(24, 4, 4), (37, 4, 4), (9, 2, 5)])
def test_nobody_meets_an_opponent_twice_where_there_is_room(players, size, rounds):
    *_, (_, played) = simulate(players, rounds, seed=1, table_size=size)
    assert repeated_meetings(played) == 0


def test_where_repeats_cannot_be_avoided_there_are_as_few_as_possible():
    *_, (draw, played) = simulate(8, 2, seed=1)
    assert repeated_meetings(played) == len(draw.repeats) == 4


def test_near_standings_sit_together_unless_they_have_met():
    first = Round("1", (table(A=60, B=50), table(C=40, D=10), table(E=30, F=20)))
    assert draw_round("ABCDEF", [first], table_size=2).tables == (
        *(("A", "C"), ("B", "E"), ("F", "D")),
    )


def test_the_bye_goes_to_the_lowest_player_who_has_had_none():
    rounds = [Round("1", (table(A=9, B=1),), ("C",)), Round("2", (table(A=90, C=1),), ("B",))]
    assert draw_round("ABC", rounds[:1], table_size=2).byes == ("B",)
    assert draw_round("ABC", rounds, table_size=2).byes == ("A",)


def test_the_final_seats_the_best_of_those_who_are_still_playing():
    first = Round("1", (table(A=60, B=50, C=40), table(D=55, E=30, F=20)))
    assert draw_final("BCDEF", [first]).tables == (("D", "B", "C", "E"),)


def test_a_latecomer_who_makes_the_number_odd_plays_and_gets_no_bye():
    first = Round("1", (table(A=9, B=1), table(C=8, D=2)))
    assert draw_round("ABCDE", [first], table_size=2).byes == ("B",)
