"""The pieces that players tap in."""

import pytest

from scorer.table import settings
from scorer.table.model import TableRules
from scorer.table.pieces import court, lost_treasures, marks, parts, queendomino
from scorer.table.record import check_table
from scorer.table.refusals import Malformed, Refused, Stale
from scorer.table.standings import standings_of
from tests.table.tables import grid, layout, seated, snap, totals, with_scores
from tests.webapp.readings import seen

PATCHWORK = " / ".join(["W0 F0 W0 F0 W0", "L0 G0 L0 G0 L0"] * 2 + ["W0 F0 C F0 W0"])


def playing(switch, **scores):
    return with_scores(seated(*scores, rules=TableRules(switches=(switch,))), **scores)


def is_exact(table):
    check_table(table)
    return all(one.is_exact for one in standings_of(table).entries)


def test_giants_stand_on_crowns_only():
    table = marks.stand_giants(playing("giants", ann="C M2 M0"), "ann", (0, 1), 2)
    assert (grid(table), totals(table)) == ("C M2gg M0", {"ann": 0})
    assert grid(marks.stand_giants(table, "ann", (0, 1), 1)) == "C M2g M0"
    with pytest.raises(Malformed):
        marks.stand_giants(table, "ann", (0, 1), 3)


def test_a_character_asks_for_the_tokens_beside_it():
    table = court.lay(playing("court", ann="C W0 W0 / L0 W0 W1"), "ann", (1, 0), "farmer")
    asked = court.unasked_tokens(layout(table))
    assert (asked, is_exact(table)) == ([(0, 1), (1, 1)], False)
    table = court.set_tokens(table, "ann", asked, asked[:1])
    assert (grid(table), is_exact(table)) == ("C W0+token W0 / L0+farmer W0 W1", True)
    assert court.likely_tokens(table.board("ann"), layout(table)) == {(0, 1)}
    assert grid(court.lay(table, "ann", (1, 0), "")) == "C W0+token W0 / L0 W0 W1"
    assert grid(court.lay(table, "ann", (1, 2), "building")).endswith("W0 W0+building")
    with pytest.raises(Stale):
        court.set_tokens(table, "ann", [(0, 2)], [])
    for place, name in (((0, 0), "king"), ((1, 0), "building2")):
        with pytest.raises(Malformed):
            court.lay(table, "ann", place, name)


def test_a_covered_square_is_asked_about_only_with_an_expansion_and_until_it_is_explained():
    plain = snap(seated(ann="blue"), seen("C W0 F0 / . L0 G0", covered=[(0, 0), (0, 1), (1, 2)]))
    table = settings.switch(plain, "court", on=True)
    assert (is_exact(plain), is_exact(table)) == (True, False)
    table = court.lay(table, "ann", (0, 1), "axeman")
    assert parts.unexplained_places(table.board("ann"), layout(table), table.rules.options) == [
        (1, 2)
    ]
    assert is_exact(parts.dismiss_covered(table, "ann", [(1, 2)]))
    assert is_exact(with_scores(table, ann=20))
    gems = settings.switch(plain, "lost_treasures", on=True)
    assert is_exact(lost_treasures.lay_gem(gems, "ann", (0, 1), "joker"))


def test_a_gem_is_laid_turned_and_taken_away():
    bare = playing("lost_treasures", ann="C W0 F0 / . L0 G0")
    table = lost_treasures.lay_gem(bare, "ann", (0, 1), "green")
    assert grid(table) == "C W0+gem2 F0+gem1 / . L0 G0"
    assert lost_treasures.lay_gem(table, "ann", (0, 1), "green") == table
    for _ in range(2):
        table = lost_treasures.lay_gem(table, "ann", (0, 1), "green", 1)
    assert grid(table) == "C W0 F0 / . L0+gem1 G0+gem2"
    assert grid(lost_treasures.lay_gem(table, "ann", (0, 1), "")) == grid(bare)
    with pytest.raises(Refused, match="Four different"):
        lost_treasures.lay_gem(bare, "ann", (0, 0), "green")
    with pytest.raises(Malformed):
        lost_treasures.lay_gem(bare, "ann", (0, 1), "tartan")


def test_typed_quarters_stay_beside_a_gem_until_they_are_removed():
    table = playing("lost_treasures", ann="C+gem3 W0 F0 / . L0 G0")
    table = lost_treasures.lay_gem(table, "ann", (0, 1), "joker")
    assert grid(table) == "C+gem3 W0+gem1 F0 / . L0 G0"
    assert grid(lost_treasures.remove_loose_quarters(table, "ann")) == "C W0+gem1 F0 / . L0 G0"


def test_five_different_gems_win_at_once():
    table = playing("lost_treasures", ann=PATCHWORK, bo=99)
    corners = (0, 0), (0, 2), (2, 0), (2, 2), (1, 3)
    for corner, colour in zip(corners, ("yellow", "green", "red", "pink", "blue"), strict=True):
        assert next(iter(totals(table))) == "bo"
        table = lost_treasures.lay_gem(table, "ann", corner, colour)
    assert "Five different gems" in standings_of(table).entries[0].outright_win


def test_queendomino_asks_each_player_in_turn_and_last_who_has_the_queen():
    table = seated("ann", "bo", "cy", rules=TableRules("queendomino"))
    table = with_scores(table, ann="C T0 T0", bo="C W1 F0", cy=5)
    assert queendomino.open_questions(layout(table)) == ["0,1", "0,2", "coins", "queen"]
    table = queendomino.build(table, "ann", (0, 1), "travelling-castle", [(0, 2)])
    assert queendomino.open_questions(layout(table)) == ["coins", "towers", "queen"]
    assert queendomino.next_question(table, "bo") == ("bo", "coins")
    for seat, name, number in (("bo", "coins", 0), ("ann", "coins", 7), ("ann", "towers", 3)):
        assert not is_exact(table)
        table = queendomino.give_count(table, seat, name, number)
    assert queendomino.next_question(table, "bo") == ("bo", "queen")
    table = queendomino.give_queen(queendomino.give_queen(table, "bo"), "ann")
    assert (queendomino.queens_host(table), queendomino.next_question(table, None)) == ("ann", None)
    assert (totals(table), is_exact(table)) == ({"ann": 7, "cy": 5, "bo": 1}, True)
    assert queendomino.count_of(layout(table), queendomino.TOWER) == 3
    assert queendomino.queens_host(queendomino.give_queen(table, "")) == ""
    for error, change, *values in (
        (Refused, queendomino.give_count, "ann", "towers", 16),
        (Refused, queendomino.give_count, "ann", "coins", -1),
        (Malformed, queendomino.build, "ann", (0, 0), "church", []),
        (Malformed, queendomino.build, "ann", (0, 1), "pub", []),
        (Stale, queendomino.give_queen, "cy"),
    ):
        with pytest.raises(error):
            change(table, *values)
