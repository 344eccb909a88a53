"""People, and their names. Games refer to a person by id, so a new name changes no game.

A browser renames or merges its own people for everyone. What it says about anyone else, such as
a host's regular or a tournament's entrant, is a link that holds in its own records only.
"""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from secrets import token_hex
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.game.names import clean_name, name_key, same_person, told_apart
from scorer.table.refusals import Refused, Stale

MAX_NAME_LENGTH = 30
_FORMER_NAMES_KEPT = 10
Name = Annotated[str, Meta(min_length=1, max_length=2 * MAX_NAME_LENGTH)]
"""With room for the number of a namesake."""
MOST_HEAD_START = 99
HeadStart = Annotated[int, Meta(ge=0, le=MOST_HEAD_START)]


def person_id() -> str:
    return token_hex(8)


class Person(Struct, frozen=True):
    name: Name
    id: str = field(default_factory=person_id)
    former: Annotated[tuple[Name, ...], Meta(max_length=_FORMER_NAMES_KEPT)] = ()
    same_as: str = ""
    """The id of the person that they were merged with."""
    origin: str = ""
    """For someone who came from a backup: the id that they had at first."""
    is_entrant: bool = False
    """Whether a tournament holds their name, of which this is only a copy."""
    head_start: HeadStart = 0
    """The points that they are given in each new game, outside tournaments."""

    def called(self, name: str) -> "Person":
        former = (one for one in (self.name, *self.former) if not same_person(one, name))
        return replace(self, name=name, former=tuple(former)[:_FORMER_NAMES_KEPT])

    def was_called(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.former)


def typed_name(typed: str, most: int = MAX_NAME_LENGTH) -> str:
    name = clean_name(typed)
    if len(name) > most:
        raise Refused(Message("A name may have {most} characters.", most=most))
    return name


def checked_head_start(points: int | None) -> int:
    if points is None or not 0 <= points <= MOST_HEAD_START:
        raise Refused(Message("Give a number from 0 to {most}.", most=MOST_HEAD_START))
    return points


@dataclasses.dataclass(frozen=True)
class People:
    """People as one browser knows them."""

    persons: Mapping[str, Person]
    known: Sequence[str] = ()
    """The ids of those whom a typed name may mean, the likeliest first."""
    links: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """Whom each counts for in this browser's records, where that is someone else."""
    apart: frozenset[frozenset[str]] = frozenset()
    """The pairs with like names that it has said to be two people."""
    foreign: Collection[str] = ()
    """Those who belong to a tournament, or to another host than that of the game in hand."""
    owns: Callable[[Sequence[str]], bool] = lambda ids: True
    """Whether it may change the first of these ids, with whom the others were merged."""
    have_met: Callable[[Collection[str], Collection[str]], bool] = lambda ids, others: False
    """Whether any of the first have shared a game or a tournament with any of the second."""

    def shared_id(self, person: str) -> str:
        """Whom they count for in every browser, and so on a game's page and in its Dynasty."""
        return self._follow(person, {})

    def shared(self, person: str) -> Person:
        return self.persons[self.shared_id(person)]

    def __getitem__(self, person: str) -> Person:
        """Whom they count for in this browser's records."""
        return self.persons[self._follow(person, self.links)]

    def group(self, person: str) -> list[str]:
        """The ids of all who count for the same as this one."""
        return self._groups[self[person].id]

    def named(self, name: str) -> Person | None:
        """Whoever has this name now, or had it when they were merged."""
        ids = (one for known in self.known for one in (known, *self.group(known)))
        found = [self.shared(one) for one in ids if same_person(self.persons[one].name, name)]
        return min(found, key=lambda one: one.id in self.foreign, default=None)

    def free_name(self, name: str) -> str:
        """The name, with a number after it if it is taken."""
        return told_apart([*{self[one].name for one in self.known}, name], "{} {}")[-1]

    def with_person(self, person: Person) -> "People":
        known = self.known if person.id in self.persons else [*self.known, person.id]
        return dataclasses.replace(self, persons={**self.persons, person.id: person}, known=known)

    def renamed(self, person: str, name: str) -> "People":
        """Someone who is not this browser's own gets a stand-in with the new name."""
        people, head = self, self[person]
        for one in filter(self._is_own, self._heads(person)):
            people = people.with_person(self.persons[one].called(name))
        if people[person].name == name:
            return people
        stand_in = Person(head.name, head_start=head.head_start).called(name)
        return people.with_person(stand_in).linked(head.id, stand_in.id)

    def may_change(self, person: str) -> bool:
        """Whether the games know them by a name that is this browser's to change."""
        return any(map(self._is_own, self._heads(person)))

    def with_head_start(self, person: str, points: int) -> "People":
        """Another host's regular keeps the head start that they have there."""
        people = self
        for one in filter(self._is_own, self._heads(person)):
            people = people.with_person(replace(self.persons[one], head_start=points))
        return people

    def merged(self, person: str, into: str) -> "People":
        """Make two people one, who is called as `into` is."""
        if self[person] == self[into]:
            return self
        if self.have_met(self.group(person), self.group(into)):
            message = Message("These two have played in the same game, so they are not one person.")
            raise Refused(message)
        head, kept = self[person], self.shared_id(into)
        if self._is_own(head.id) and self._is_own(kept):
            return self.with_person(replace(head, same_as=kept))
        return self.linked(head.id, kept)

    def merges(self, person: str) -> list[Person]:
        """Those who were merged into this one, and whom this browser can part from them again."""
        head = self[person]
        return [
            one
            for one in map(self.persons.__getitem__, self.group(person))
            if (
                self.owns([one.id])
                if one.same_as
                else not (same_person(one.name, head.name) or head.was_called(one.name))
            )
        ]

    def parted(self, person: str, merged: str) -> "People":
        """Undo the merge of someone into this person."""
        one = next((one for one in self.merges(person) if one.id == merged), None)
        if one is None:
            raise Stale
        people = self.with_person(replace(one, same_as="")).linked(merged, "")
        return people.kept_apart(merged, person)

    def introduced(self, person: str) -> "People":
        """Someone in a game that is new to this browser counts for whoever has their name."""
        known = self.named(self.shared(person).name)
        if (
            known is None
            or any(one in self.known for one in self.group(person))
            or self.have_met(self.group(person), self.group(known.id))
        ):
            return dataclasses.replace(self, known=[*self.known, person])
        return self.linked(self[person].id, known.id)

    def bearers(self) -> dict[str, list[Person]]:
        """By the key of each name, those who had it and then those who have it."""
        heads = {self[one].id: self[one] for one in self.known}.values()
        bearers: dict[str, list[Person]] = {}
        for name, one in [(n, p) for p in heads for n in p.former] + [(p.name, p) for p in heads]:
            bearers.setdefault(name_key(name), []).append(one)
        return bearers

    def lookalikes(self) -> Iterator[tuple[Person, Person]]:
        """Pairs to ask about, since the first has a name that the second has or had."""
        for key, alike in self.bearers().items():
            for one, other in product([p for p in alike[::-1] if name_key(p.name) == key], alike):
                is_open = other != one and frozenset((one.id, other.id)) not in self.apart
                if is_open and not self.have_met(self.group(one.id), self.group(other.id)):
                    yield one, other

    def kept_apart(self, person: str, other: str) -> "People":
        """Say that these are two people. If they have one name, the first gets a number."""
        name = self[person].name
        is_shared = same_person(name, self[other].name)
        people = self.renamed(person, self.free_name(name)) if is_shared else self
        pair = frozenset((people[person].id, people[other].id))
        return dataclasses.replace(people, apart=self.apart | {pair})

    def linked(self, person: str, to: str) -> "People":
        return dataclasses.replace(self, links={**self.links, person: to})

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for one in self.persons:
            groups.setdefault(self[one].id, []).append(one)
        return groups

    def _heads(self, person: str) -> list[str]:
        """Those of a group whose names the games show."""
        return list(dict.fromkeys(map(self.shared_id, self.group(person))))

    def _is_own(self, person: str) -> bool:
        merged = (one for one in self.group(person) if self.shared_id(one) == person)
        return not self.persons[person].is_entrant and self.owns([person, *merged])

    def _follow(self, person: str, links: Mapping[str, str]) -> str:
        """Another browser's merge can close a circle with these links, and then it holds."""
        path = [person]
        while (one := self.persons.get(path[-1])) and (to := one.same_as or links.get(one.id)):
            if to in path:
                return min(p for p in path[path.index(to) :] if not self.persons[p].same_as)
            path.append(to)
        return path[-1]
