"""An organiser's tournament, with its tables' games and no page."""

import pytest
from msgspec.structs import replace

from scorer.table import seats, settings
from scorer.table.model import Table, TableRules
from scorer.table.official import on_its_own, permitted, terms_of, under
from scorer.table.people import People
from scorer.table.record import after_undo, results_of
from scorer.table.refusals import Malformed, Refused, Reserved, Stale
from scorer.tournament import organising
from scorer.tournament.event import Competitor, DrawnRound, DrawnTable, Event, check_event
from scorer.tournament.progress import progress_of
from tests.table.tables import BLUE, PINK, snap, totals, with_scores

BIG = "C W1 F0 L0 / G1 G0 S0 S1 / M1 M2 W0 F1"


class Cup:
    """Each letter is an entrant's name, their id, and their seat's in the first round."""

    def __init__(self, *tables, byes="", waiting="", **fields):
        entrants = tuple(Competitor(one, one) for one in "".join((*tables, byes, waiting)))
        drawn = (DrawnTable(n, {one: one for one in own}) for n, own in enumerate(tables, 1))
        self.games = {}
        self.set(Event(entrants, (DrawnRound(tuple(drawn), "r", byes=tuple(byes)),), **fields))

    def set(self, event):
        check_event(event)
        self.event, before = event, self.games
        self.games = {s: under(before.get(s, Table(())), terms) for s, terms in event.terms.items()}

    def do(self, change, *args, **options):
        self.set(change(self.event, *args, **options))

    def move(self, player, place, round=0):
        self.set(organising.move(self.progress, self.event.rounds[round].id, player, place))

    def draw(self, final=False):
        self.set(organising.draw_next(self.progress, final=final, seed=1))

    def score(self, **scores):
        """In the latest round, by name."""
        for slot, terms in self.event.terms.items():
            if slot.startswith(self.event.rounds[-1].id):
                own = {seat: scores[p] for seat, (p, _) in terms.seats.items() if p in scores}
                self.games[slot] = with_scores(self.games[slot], **own)

    @property
    def progress(self):
        return progress_of(self.event, {slot: results_of(one) for slot, one in self.games.items()})

    @property
    def statuses(self):
        return [one.status for one in self.progress.rounds[-1].tables]

    @property
    def lines(self):
        return [(one.player, one.total, one.wins) for one in self.progress.standings]

    @property
    def tables(self):
        return ["".join(one.players) for one in self.event.rounds[-1].tables]


@pytest.fixture
def cup():
    return Cup("ab", "cd", table_size=2)


@pytest.fixture
def played(cup):
    cup.score(a=40, b=10, c=30, d=20)
    return cup


def test_a_table_counts_once_all_its_scores_are_in(cup):
    cup.score(a=40, b=10, c=30)
    assert (cup.statuses, cup.progress.provisional) == (["in", "out"], True)
    assert [set(one.scored) for one in cup.progress.rounds[0].unsettled] == [{"c"}]
    assert cup.lines[:2] == [("a", 40, 1), ("b", 10, 0)]


def test_a_corrected_name_keeps_every_score(played):
    played.do(organising.rename_entrant, "a", "Ann")
    assert played.lines == [("Ann", 40, 1), ("c", 30, 1), ("d", 20, 0), ("b", 10, 0)]
    played.do(organising.rename_entrant, "a", "ANN")
    for name, cause in (("B", "already in"), ("a" * 31, "longer than 30")):
        with pytest.raises(Refused, match=cause):
            played.do(organising.rename_entrant, "a", name)


def test_players_change_their_scores_and_nothing_else(cup):
    table = cup.games["r-1"]
    assert permitted(table, scored := with_scores(table, a=BLUE)) == scored
    assert permitted(scored, seats.remove(scored, "a")) == table
    for changed in (
        with_scores(table, a="C F1g F0"),
        settings.switch(table, "middle_kingdom", on=True),
        settings.choose_ruleset(table, "queendomino"),
        seats.remove(table, "a"),
        table.with_seat("a", person="z"),
        table.with_seat("a", penalty=1),
    ):
        with pytest.raises(Reserved):
            permitted(table, changed)


def test_a_penalty_stays_when_totals_are_typed_afterwards(cup):
    cup.do(organising.penalise, "r", "a", 15)
    cup.score(a=40, b=30)
    assert cup.lines[:2] == [("b", 30, 1), ("a", 25, 0)]
    assert totals(alone := on_its_own(cup.games["r-1"])) == {"b": 30, "a": 25}
    assert not alone.is_official
    cup.games["r-1"] = seats.give_extra_points(cup.games["r-1"], "a", 15)
    assert cup.statuses[0] == "penalty"
    cup.do(organising.penalise, "r", "a", 0)
    assert (cup.statuses[0], cup.event.rounds[0].penalties) == ("in", {})


def test_a_swap_leaves_scores_at_their_tables_and_the_tables_undo_leaves_the_swap(played):
    before = played.games["r-1"]
    played.do(organising.penalise, "r", "a", 5)
    played.do(organising.swap_seats, "r", "a", "c")
    assert played.lines == [("c", 40, 1), ("a", 25, 1), ("d", 20, 0), ("b", 10, 0)]
    undone = after_undo(before, played.games["r-1"], People({}))
    assert (terms_of(undone), len(undone.seats)) == (played.event.terms["r-1"], 2)
    assert organising.swap_seats(played.event, "r", "a", "d") == played.event


def test_a_photo_of_the_whole_table_counts_only_once_the_players_say_whose_is_whose(cup):
    table = cup.games["r-1"] = snap(cup.games["r-1"], (BLUE, "blue"), (PINK, "pink"))
    assert (cup.statuses[0], [line[1:] for line in cup.lines]) == ("whose", [(0, 0)] * 4)
    cup.games["r-1"] = seats.say_whose(table, table.board("a").id, "b").table
    assert (cup.statuses[0], cup.lines[:2]) == ("in", [("b", 3, 1), ("a", 1, 0)])


def test_the_same_kingdom_at_two_tables_is_in_doubt_at_both(cup):
    cup.score(a=BIG, b=BLUE, c=BLUE, d=PINK)
    assert cup.statuses == ["in", "in"]  # Small kingdoms may well be alike.
    cup.score(d=BIG)
    assert (cup.statuses, cup.progress.provisional) == (["repeated", "repeated"], True)


def test_a_kingdom_too_many_or_an_open_question_keeps_a_table_in_doubt(played):
    played.games["r-1"] = snap(played.games["r-1"], (BLUE, "blue"))
    played.games["r-2"] = replace(played.games["r-2"], turned_away=True)
    assert played.statuses == ["stranger", "doubt"]


def test_players_move_to_a_table_a_bye_or_out():
    cup = Cup("abc", "de", byes="f", waiting="g")
    for player, place in (("g", "1"), ("f", "2"), ("a", "bye"), ("b", "out"), ("c", "1")):
        cup.move(player, place)
    assert (cup.tables, cup.event.rounds[0].byes) == (["cg", "def"], ("a",))
    cup.do(organising.swap_seats, "r", "a", "g")
    cup.move("a", "2")
    assert (cup.tables, cup.event.rounds[0].byes) == (["c", "defa"], ("g",))
    assert cup.statuses == ["alone", "out"]
    with pytest.raises(Refused, match="full"):
        cup.move("b", "2")
    with pytest.raises(Refused, match="at a table"):
        cup.do(organising.penalise, "r", "g", 5)
    for player, place in (("b", "3"), ("b", "x"), ("d", "walkover"), ("g", "walkover"), ("z", "1")):
        with pytest.raises(Stale):
            cup.move(player, place)


def test_nobody_is_moved_away_from_a_score(cup):
    cup.score(a=40)
    cup.games["r-2"] = snap(cup.games["r-2"], (BLUE, "blue"), (PINK, "pink"))
    for player, place, named in (("a", "out", "a"), ("b", "walkover", "a"), ("d", "walkover", "c")):
        with pytest.raises(Refused, match=f"{named} already has a score"):
            cup.move(player, place)
    cup.move("c", "out")
    assert len(cup.games["r-2"].boards) == 2


def test_a_walkover_wins_a_duels_final(played):
    played.draw(final=True)
    assert played.tables[0] in ("ac", "ca")
    with pytest.raises(Stale):
        played.move("c", "bye", 1)
    played.move("c", "walkover", 1)
    assert (played.progress.is_over, played.lines[0]) == (True, ("c", 30, 1))
    with pytest.raises(Stale):
        played.draw()


def test_a_correction_that_changes_who_qualified_is_told_until_the_final_is_kept(played):
    played.draw(final=True)
    played.score(a=5, c=6)
    assert (played.progress.wrongly_passed_over, played.progress.is_over) == ([], True)
    played.games["r-2"] = with_scores(played.games["r-2"], d=35)
    assert (played.progress.wrongly_passed_over, played.progress.is_over) == (["d"], False)
    swapped = organising.swap_seats(played.event, played.event.rounds[1].id, "c", "d")
    for event in (swapped, organising.keep_final(played.progress)):
        played.set(event)
        assert played.progress.is_over


def test_a_latecomer_who_makes_the_number_odd_gets_no_bye(played):
    played.do(organising.add_entrants, ["Late"])
    played.draw()
    drawn = played.event.rounds[1]
    assert (len(drawn.byes), drawn.place_of(played.event.entrants[4].id) in "12") == (1, True)


def test_those_who_have_left_are_not_drawn_and_only_the_undrawn_can_go():
    cup = Cup("ab", "cd", waiting="ef")
    cup.do(Event.with_entrant, "a", playing=False)
    cup.do(organising.remove_entrant, "e")
    cup.draw()
    assert sorted(cup.tables[0]) == ["b", "c", "d", "f"]
    with pytest.raises(Stale):
        cup.do(organising.remove_entrant, "a")


def test_only_the_latest_draw_is_undone_and_that_reopens_the_tournament(played):
    played.do(organising.end, ended=True)
    assert played.progress.is_over
    played.draw()
    assert not played.event.ended
    with pytest.raises(Stale):
        played.do(organising.undo_draw, "r")
    played.do(organising.end, ended=True)
    played.do(organising.undo_draw, played.event.rounds[1].id)
    assert (list(played.games), played.event.ended) == (["r-1", "r-2"], False)
    assert not organising.end(Event((), ()), ended=True).ended


def test_a_tournament_has_limits(cup):
    with pytest.raises(Stale):
        cup.do(organising.set_rules, TableRules("queendomino"))
    with pytest.raises(Refused):
        organising.set_rules(Event((), ()), TableRules(switches=("chess",)))
    assert organising.set_rules(Event((), ()), TableRules()).rules.ruleset == "kingdomino"
    with pytest.raises(Refused, match="players"):
        cup.do(organising.add_entrants, list(map(str, range(1500))))
    with pytest.raises(Refused, match="already in"):
        cup.do(organising.add_entrants, ["Zed", "zed"])
    for _ in range(19):
        cup.draw()
    with pytest.raises(Refused, match="20 rounds"):
        cup.draw()


@pytest.mark.parametrize(
    "changes",
    [
        {"entrants": (Competitor("a", "a"),)},
        {"entrants": (Competitor("a", "a"), Competitor("A", "b"))},
        {"rounds": (DrawnRound((DrawnTable(1, {"s": "a"}),), byes=("a",)),)},
        {"rounds": (DrawnRound((DrawnTable(1, {"s": "a"}), DrawnTable(1, {"t": "b"}))),)},
        {"rounds": (DrawnRound((), passed_over=("z",)),)},
    ],
)
def test_a_tournament_that_nobody_could_have_run_fails_its_check(changes):
    with pytest.raises(Malformed):
        check_event(replace(Cup("ab").event, **changes))


def test_a_penalty_comes_off_a_kingdom_which_stays_when_its_total_is_typed(cup):
    cup.do(organising.penalise, "r", "a", 2)
    cup.score(a=BLUE, b=0)
    cup.score(a=3)
    assert (cup.lines[0], cup.games["r-1"].board("a").total) == (("a", 1, 1), None)


def test_rounds_are_named_and_numbered_and_only_doubtful_tables_need_review(played):
    played.games["r-2"] = replace(played.games["r-2"], turned_away=True)
    played.draw(final=True)
    first, final = played.progress.rounds
    assert [(one.number, one.played.name) for one in (first, final)] == [
        (1, "Round 1"),
        (2, "Final"),
    ]
    assert [seat.needs_review for seat in first.played.seats] == [False, False, True, True]
    assert [final.drawn.place_of(one) for one in "ab"] == ["1", "out"]


def test_the_draw_follows_the_way_to_rank():
    cup = Cup("ab", "cd", table_size=2, rank_by="wins")
    cup.score(a=40, b=30, c=20, d=10)
    cup.draw(final=True)
    assert sorted(cup.tables[0]) == ["a", "c"]


def test_undoing_a_third_draw_keeps_two_and_a_swap_keeps_the_bye():
    cup = Cup("abc", "de", byes="f")
    cup.do(organising.swap_seats, "r", "a", "d")
    assert (cup.tables, cup.event.rounds[0].place_of("f")) == (["dbc", "ae"], "bye")
    with pytest.raises(Stale):
        cup.move("b", "walkover")
    cup.draw()
    two = cup.event
    cup.draw()
    assert organising.undo_draw(cup.event, cup.event.rounds[2].id) == two
