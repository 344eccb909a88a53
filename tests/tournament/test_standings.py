import pytest

from scorer.tournament.rounds import Round, SeatResult
from scorer.tournament.standings import rank_players
from tests.tournament.events import table


def figures(rounds, name, rank_by="points"):
    return {one.player: one.to_dict()[name] for one in rank_players(rounds, rank_by)}


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ([9, 8, 7, 6, 5], [5, 3, 2, 1, 0]),
        ([9, 8, 7, 6], [5, 3, 2, 1]),
        ([9, 8, 7], [5, 3, 1]),
        ([9, 8], [5, 1]),
        ([9, 9, 7, 7], [4, 4, 1.5, 1.5]),
        ([0, 0, 0], [3, 3, 3]),
    ],
)
def test_place_points(totals, expected):
    played = Round("1", (table(**dict(zip("ABCDE", totals, strict=False))),))
    assert list(figures([played], "place_points").values()) == expected


@pytest.mark.parametrize(
    ("rank_by", "order"), [("points", "CDABE"), ("wins", "CADBE"), ("places", "CADBE")]
)
def test_the_three_ways_to_rank(rank_by, order):
    played = Round("1", (table(A=30, B=10), table(C=60, D=55, E=5)))
    assert "".join(figures([played], "rank", rank_by)) == order


def test_places_reward_two_seconds_above_a_win_and_a_last():
    rounds = [
        Round("1", (table(A=9, B=8, C=7, D=6, E=5),)),
        Round("2", (table(C=9, B=8, D=7, E=6, A=5),)),
    ]
    assert figures(rounds, "rank", "wins")["B"] == 3
    assert figures(rounds, "rank", "places")["B"] == 2


def test_the_share_sums_each_total_over_its_tables_mean():
    rounds = [Round("1", (table(A=30, B=10),)), Round("2", (table(A=20, B=20),))]
    assert figures(rounds, "share") == {"A": 2.5, "B": 1.5}


def test_a_bye_is_a_win_with_the_rounds_mean():
    (line,) = (
        one for one in rank_players([Round("1", (table(A=30, B=11),), ("C",))]) if one.player == "C"
    )
    assert (line.total, line.wins, line.place_points, line.share) == (21, 1, 5, 1)


def test_a_table_of_one_is_no_win():
    assert figures([Round("1", (table(A=30),))], "wins") == {"A": 0}


def test_the_final_fixes_the_top_places_and_stays_out_of_the_sums():
    first = Round("1", (table(A=60, B=50, C=55, D=10),))
    final = Round("Final", (table(B=30, D=30, A=20),), is_final=True)
    assert figures([first, final], "rank") == {"B": 1, "D": 1, "A": 3, "C": 4}
    assert figures([first, final], "total") == figures([first], "total")


def test_a_final_without_scores_moves_nobody():
    first = Round("1", (table(A=60, B=50, C=40),))
    final = Round("Final", ((SeatResult("B"), SeatResult("A")),), is_final=True)
    assert figures([first, final], "rank") == {"A": 1, "B": 2, "C": 3}


def test_a_walkover_wins_the_final_and_earns_no_points():
    first = Round("1", (table(A=60, B=50), table(C=40, D=10)))
    final = Round("Final", byes=("B",), is_final=True)
    assert figures([first, final], "rank") == {"B": 1, "A": 2, "C": 3, "D": 4}
    assert figures([first, final], "rounds")["B"] == [50, None]


def test_a_finals_second_table_plays_for_the_places_after_the_first():
    final = Round("Final", (table(A=2, B=1), table(C=90, D=80)), is_final=True)
    assert figures([final], "rank") == {"A": 1, "B": 2, "C": 3, "D": 4}


@pytest.mark.parametrize("rank_by", ["wins", "places"])
def test_the_share_breaks_a_tie_before_the_sum_does(rank_by):
    played = Round("1", (table(A=60, B=50), table(C=30, D=10), table(E=90, F=30)))
    assert "".join(figures([played], "rank", rank_by))[:3] == "ECA"


def test_tables_won_break_a_tie_on_the_sum():
    played = Round("1", (table(A=60, B=50), table(C=50, D=49)))
    assert figures([played], "rank") == {"A": 1, "C": 2, "B": 3, "D": 4}
