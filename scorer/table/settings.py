"""What players say about a game as a whole: its rules, that everyone is in, and its end."""

from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.rules.expansions import EXPANSIONS
from scorer.rules.options import DUEL_SIZE, STANDARD_SIZE, SWITCHES
from scorer.table.model import Table, TableRules
from scorer.table.refusals import Malformed, Refused
from scorer.table.settling import settle_table
from scorer.table.tracing import without_other_games_readings


def first_table(last: Table | None = None) -> Table:
    """An empty table, with the bonuses and expansions of the players' last game."""
    is_usual = last is not None and not last.is_official
    switches = last.rules.switches if last and is_usual else ()
    return Table((), TableRules(switches=switches), stage="unknown")


def everyone_is_in(table: Table) -> Table:
    """Let the game have a winner. A game that nobody is in yet stays open."""
    return replace(table, more_may_come=False) if table.seats else table


def say_finished(table: Table, *, finished: bool) -> Table:
    return replace(table, stage="finished" if finished else "playing")


def switch(table: Table, rule: str, *, on: bool) -> Table:
    """`rule` is "duel" or one of `SWITCHES`."""
    if rule == "duel":
        return with_rules(table, replace(table.rules, size=DUEL_SIZE if on else STANDARD_SIZE))
    if rule not in SWITCHES:
        raise Malformed
    return with_rules(table, table.rules.switched(rule, on=on))


def draw_quest(table: Table, slot: int, key: str) -> Table:
    if key not in ("", *(one.key for expansion in EXPANSIONS for one in expansion.quests)):
        raise Malformed
    other = table.rules.quests[1 - slot]
    if key and key == other:
        raise Refused(Message("That quest is already in play."))
    return with_rules(table, replace(table.rules, quests=(other, key) if slot else (key, other)))


def choose_ruleset(table: Table, name: str) -> Table:
    return with_rules(table, replace(table.rules, ruleset=name))


def with_rules(table: Table, rules: TableRules) -> Table:
    """The photos are read again if that changes the box or the size."""
    before, after = ((one.ruleset, one.size, one.options.box) for one in (table.rules, rules))
    table = without_other_games_readings(replace(table, rules=rules))
    return table if before == after else settle_table(table)
