"""Who has each totem of Origins. The resources tell, unless they tie or a rival's are unknown."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorer.rules.kingdom import Mark, Position, Terrain
from scorer.rules.rulesets.origins.box import RESOURCES, TOTEMS, resources_on
from scorer.rules.rulesets.origins.modes import ORIGINS_TOTEM
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.model import Table
from scorer.table.pieces import origins
from scorer.table.pieces.marks import marks_edit
from scorer.table.refusals import Malformed, Stale

TERRAINS = {one.totem.name: terrain for terrain, one in RESOURCES.items()}
"""A totem's name is also the question of who has it."""
AWAITING_OTHERS = "others"
"""Stands for the questions that cannot be asked until every kingdom is in."""


@dataclass(frozen=True)
class Contest:
    """For one totem. Players are given by their seats' ids."""

    totem: Mark
    counts: dict[str, int]
    named: list[str]
    """Those who were said to have it."""
    has_unseen_rivals: bool
    is_elsewhere: bool

    @property
    def leaders(self) -> list[str]:
        return [seat for seat, own in self.counts.items() if own == max(self.counts.values())]

    @property
    def plain_holder(self) -> str | None:
        """Who must have it, by the resources alone."""
        is_plain = len(self.leaders) == 1 and not self.has_unseen_rivals
        return self.leaders[0] if is_plain else None

    @property
    def holder(self) -> str | None:
        return self.named[0] if self.named else self.plain_holder

    @property
    def is_open(self) -> bool:
        if self.named:
            return len(self.named) > 1 or self.named[0] not in self.leaders
        return not (self.plain_holder or self.is_elsewhere) and any(self.counts.values())


def layouts_of(table: Table) -> dict[str, MendedBoard]:
    boards = ((seat.id, seat.board) for seat in table.seats)
    layouts = {seat: layout_of(one) for seat, one in boards if one and one.total is None}
    return {seat: layout for seat, layout in layouts.items() if layout.squares}


def contests(table: Table, layouts: Mapping[str, MendedBoard]) -> dict[str, Contest]:
    """By the totems' names."""
    squares = {seat: origins.squares_in(one, ORIGINS_TOTEM) for seat, one in layouts.items()}
    answers = [origins.answers_of(one, ORIGINS_TOTEM) for one in layouts.values()]
    has_unseen_rivals = len(layouts) < max(len(table.seats), 2)

    def contest(terrain: Terrain, totem: Mark) -> Contest:
        return Contest(
            totem,
            {s: sum(resources_on(o, terrain) for o in own.values()) for s, own in squares.items()},
            [s for s, own in squares.items() if any(totem in one.marks for one in own.values())],
            has_unseen_rivals,
            has_unseen_rivals and all(totem.name in one.elsewhere for one in answers),
        )

    return {one.totem.name: contest(terrain, one.totem) for terrain, one in RESOURCES.items()}


def imply_totems(layouts: Mapping[str, MendedBoard], table: Table, is_everyone_in: bool) -> None:
    origins.imply_resources(ORIGINS_TOTEM, layouts)
    if not is_everyone_in or any(
        one.is_unfinished or origins.open_questions(ORIGINS_TOTEM, one) for one in layouts.values()
    ):
        for layout in layouts.values():
            layout.shared_questions = [AWAITING_OTHERS]
        return
    for name, contest in contests(table, layouts).items():
        if contest.is_open:
            for seat in {*contest.leaders, *contest.named}:
                layouts[seat].shared_questions.append(name)
        elif contest.holder and not contest.named:
            layout = layouts[contest.holder]
            layout.implied.setdefault(_hut_of(layout), []).append(contest.totem)


def give_totem(table: Table, name: str, holder: str) -> Table:
    """To this seat, or with none to somebody whose kingdom was not entered."""
    if name not in TERRAINS:
        raise Malformed
    contest = contests(table, layouts := layouts_of(table))[name]
    is_possible = holder in contest.leaders if holder else contest.has_unseen_rivals
    if origins.mode_of(table) != ORIGINS_TOTEM or not is_possible:
        raise Stale
    for seat, layout in layouts.items():
        marks: dict[Position, list[Mark]] = {
            place: [] for place, one in layout.squares.items() if contest.totem in one.marks
        }
        if seat == holder and not contest.plain_holder:
            marks[_hut_of(layout)] = [contest.totem]
        others = set(origins.answers_of(layout, ORIGINS_TOTEM).elsewhere) - {name}
        pieces = origins.answering(
            layout, ORIGINS_TOTEM, elsewhere=(*others, *[name] * (not holder))
        )
        table = table.edited(seat, marks_edit(layout, [contest.totem], marks, pieces=pieces))
    return table


def after_typing(table: Table, seat_id: str) -> Table:
    """The text showed the totems that the resources give. They must not become answers."""
    table = origins.after_typing(table, seat_id)
    layouts = layouts_of(table)
    plain = [one.totem for one in contests(table, layouts).values() if one.plain_holder == seat_id]
    squares = layouts[seat_id].squares.items() if plain else ()
    if places := [place for place, one in squares if set(TOTEMS).intersection(one.marks)]:
        return table.edited(seat_id, marks_edit(layouts[seat_id], plain, dict.fromkeys(places, ())))
    return table


def _hut_of(layout: MendedBoard) -> Position:
    """A kingdom without one is warned about, and still gets its points."""
    return min(layout.squares, key=lambda place: (not layout.squares[place].is_castle, place))
