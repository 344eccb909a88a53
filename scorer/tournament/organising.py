"""What an organiser does. Each is a function from an `Event` to a new one."""

from collections.abc import Iterable

from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.game.names import name_key
from scorer.rules.options import OptionError, Options
from scorer.table.model import TableRules
from scorer.table.people import MAX_NAME_LENGTH
from scorer.table.places import short_id
from scorer.table.refusals import Refused, Stale
from scorer.tournament.draw import MOST_PLAYERS, CannotDraw, draw_final, draw_round
from scorer.tournament.event import (
    MOST_AT_A_TABLE,
    MOST_ROUNDS,
    Competitor,
    DrawnRound,
    DrawnTable,
    Event,
)
from scorer.tournament.progress import EventProgress


def set_rules(event: Event, rules: TableRules) -> Event:
    """The game's own rules are fixed by the first draw."""
    if event.rounds:
        raise Stale
    try:
        # A table would pass over another game's expansion, but the organiser has just ticked it.
        stated = Options.of(None, (), rules.ruleset, **dict.fromkeys(rules.switches, True))
        return replace(event, rules=replace(rules, ruleset=stated.ruleset.name))
    except OptionError as error:
        raise Refused(error.message) from None


def add_entrants(event: Event, names: list[str]) -> Event:
    if len(event.entrants) + len(names) > MOST_PLAYERS:
        raise Refused(Message("A tournament may have {most} players.", most=MOST_PLAYERS))
    _check_names(names, event.entrants)
    return replace(event, entrants=(*event.entrants, *map(Competitor, names)))


def rename_entrant(event: Event, entrant_id: str, name: str) -> Event:
    _check_names([name], (one for one in event.entrants if one.id != entrant_id))
    return event.with_entrant(entrant_id, name=name)


def remove_entrant(event: Event, entrant_id: str) -> Event:
    """Only someone who was never drawn can go. The others leave, and keep their results."""
    gone = event.entrant(entrant_id)
    if event.has_played(entrant_id):
        raise Stale
    event = _keep_out_of_final(event, [entrant_id])
    return replace(event, entrants=tuple(one for one in event.entrants if one != gone))


def draw_next(progress: EventProgress, *, final: bool = False, seed: int | None = None) -> Event:
    event = progress.event
    if progress.has_final:
        raise Stale
    if len(event.rounds) >= MOST_ROUNDS and not final:
        raise Refused(Message("A tournament may have {most} rounds.", most=MOST_ROUNDS))
    ids = {one.name: one.id for one in event.entrants if one.playing}
    try:
        draw = (draw_final if final else draw_round)(
            list(ids),
            progress.played,
            table_size=event.table_size,
            rank_by=event.rank_by,
            seed=seed,
        )
    except CannotDraw as error:
        raise Refused(*error.args) from None
    tables = (
        DrawnTable(number, {short_id(): ids[name] for name in names})
        for number, names in enumerate(draw.tables, start=1)
    )
    drawn = DrawnRound(tuple(tables), is_final=final, byes=tuple(ids[one] for one in draw.byes))
    passed_over = tuple(one for one in ids.values() if final and one not in drawn.players)
    rounds = (*event.rounds, replace(drawn, passed_over=passed_over))
    return replace(event, rounds=rounds, ended=False)


def undo_draw(event: Event, round_id: str) -> Event:
    """Delete the latest round, and so its tables."""
    if event.round(round_id) is not event.rounds[-1]:
        raise Stale
    return replace(event, rounds=event.rounds[:-1], ended=False)


def end(event: Event, *, ended: bool) -> Event:
    return replace(event, ended=ended and bool(event.rounds))


def keep_final(progress: EventProgress) -> Event:
    """Let the final stand, though a correction has changed who would have qualified."""
    return _keep_out_of_final(progress.event, progress.wrongly_passed_over)


def penalise(event: Event, round_id: str, entrant_id: str, points: int) -> Event:
    """The points come off at the table, so that they count for its winner too."""
    drawn = event.round(round_id)
    if drawn.table_of(entrant_id) is None:
        raise Refused(Message("Only a player at a table can be given a penalty."))
    penalties = {
        one: lost for one, lost in (drawn.penalties | {entrant_id: points}).items() if lost
    }
    return event.with_round(round_id, penalties=penalties)


def swap_seats(event: Event, round_id: str, one: str, other: str) -> Event:
    """Each takes the other's place. A score stays at its table, and a penalty with its player."""
    drawn, partners = event.round(round_id), {event.entrant(one).id: event.entrant(other).id}
    if drawn.place_of(one) == drawn.place_of(other):
        return event
    partners[other] = one
    tables = (
        replace(table, seats={seat: partners.get(own, own) for seat, own in table.seats.items()})
        for table in drawn.tables
    )
    byes = tuple(partners.get(own, own) for own in drawn.byes)
    return event.with_round(round_id, tables=tuple(tables), byes=byes)


def move(progress: EventProgress, round_id: str, entrant_id: str, place: str) -> Event:
    """Move someone to a table's number, a "bye", "out" of the round, or to a "walkover".

    A walkover is a bye for a player whose only opponent, if there is one, is out.
    """
    event, drawn = progress.event, progress.event.round(round_id)
    own = drawn.table_of(event.entrant(entrant_id).id)
    if place == drawn.place_of(entrant_id):
        return event
    if (place == "walkover" and (not own or own.players[2:])) or (
        place == "bye" and drawn.is_final
    ):
        raise Stale
    leaving = own.players if own and place == "walkover" else [entrant_id]
    for left in (one for each in progress.rounds for one in each.tables if one.table is own):
        is_emptied = left.has_scores and leaving == left.table.players
        if scored := [one for one in leaving if one in left.scored] or leaving * is_emptied:
            template = Message(
                "{name} already has a score at this table. Remove it there first, "
                "or swap two players."
            )
            raise Refused(template.filled(name=event.names[scored[0]]))
    seats = {
        table.number: {seat: one for seat, one in table.seats.items() if one not in leaving}
        for table in drawn.tables
    }
    byes = [one for one in drawn.byes if one != entrant_id]
    if place in ("bye", "walkover"):
        byes.append(entrant_id)
    elif place != "out":
        joined = seats[drawn.table(int(place) if place.isdecimal() else None).number]
        if len(joined) >= MOST_AT_A_TABLE:
            raise Refused(Message("That table is full. Swap two players instead."))
        joined[short_id()] = entrant_id
    tables = tuple(DrawnTable(number, own) for number, own in seats.items() if own)
    return event.with_round(round_id, tables=tables, byes=tuple(byes))


def _keep_out_of_final(event: Event, ids: list[str]) -> Event:
    for drawn in event.rounds[-1:]:
        passed_over = tuple(one for one in drawn.passed_over if one not in ids)
        event = event.with_round(drawn.id, passed_over=passed_over)
    return event


def _check_names(names: list[str], others: Iterable[Competitor]) -> None:
    taken = {name_key(one.name) for one in others}
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            template = Message(
                "“{name}…” is longer than {most} characters. Put one name on each line."
            )
            raise Refused(template.filled(name=name[:MAX_NAME_LENGTH], most=MAX_NAME_LENGTH))
        if name_key(name) in taken:
            template = Message(
                "{name} is already in the tournament. Add an initial if this is someone else."
            )
            raise Refused(template.filled(name=name))
        taken.add(name_key(name))
