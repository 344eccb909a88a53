"""Who the people of a backup are, among those whom a browser knows."""

import dataclasses
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from scorer.game.names import name_key, same_person
from scorer.table.people import People, Person, person_id
from scorer.table.refusals import Malformed


def check_people(theirs: People) -> None:
    """In a backup, every merge and link leads straight to its end."""
    persons, links = theirs.persons, theirs.links
    merged_into = [persons[one.same_as] for one in persons.values() if one.same_as]
    linked = [persons[one] for pair in links.items() for one in pair]
    if any(one.same_as for one in (*merged_into, *linked)) or links.keys() & links.values():
        raise Malformed


def match_people(
    theirs: People, ours: People, entrants: Collection[str], seen_as: Mapping[str, str]
) -> tuple[People, dict[str, str]]:
    """Our people with theirs among them, and the id that each of theirs has here.

    Someone who came from here, or came before, is the same person. Anyone else is new, and is
    merged with whoever sat in their seat in a game that both have, as `seen_as` tells, or else
    with the one person who has their name. Any doubt is left for `People.lookalikes` to ask about.
    `entrants` belong to tournaments that come too, and are always new.
    """
    origins = {one.origin or one.id: one.id for one in ours.persons.values() if not one.is_entrant}
    ids = {
        one.id: (one.id not in entrants and origins.pop(one.origin or one.id, "")) or person_id()
        for one in theirs.persons.values()
    }
    bearers, claimed = ours.bearers(), {ours[one].id for one in ids.values() if one in ours.persons}

    def match(one: Person) -> Person | None:
        alike = bearers.get(name_key(one.name), [])
        if one.id in seen_as and ours[seen_as[one.id]] in alike:
            return ours[seen_as[one.id]]
        return alike[0] if len(alike) == 1 and same_person(alike[0].name, one.name) else None

    persons, links = dict(ours.persons), dict(ours.links)
    for one in theirs.persons.values():
        if own := ours.persons.get(own_id := ids[one.id]):
            is_newer = one.was_called(own.name) and not own.was_called(one.name)
            persons[own_id] = (
                own.called(one.name) if is_newer and own_id not in ours.foreign else own
            )
            continue
        same_as, origin = ids.get(one.same_as, ""), one.origin or one.id
        new = replace(one, id=own_id, same_as=same_as, origin=origin, is_entrant=one.id in entrants)
        if one.id in theirs.links:
            links[own_id] = ids[theirs.links[one.id]]
        elif not (same_as or new.is_entrant) and (head := match(one)) and head.id not in claimed:
            claimed.add(head.id)
            if head.id in ours.foreign:
                links[own_id] = head.id
            else:
                new = replace(new, same_as=head.id)
        persons[own_id] = new
    return dataclasses.replace(ours, persons=persons, links=links), ids
