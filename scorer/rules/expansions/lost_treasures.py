"""The Lost Treasures: gems on the corners of four terrains, whose quarters add crowns or a skull.

A grid holds only the quarters, each on its square. Which gems they make up is worked out from the
gems that the box has.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, starmap

from scorer.common.messages import Message, joined
from scorer.rules.kingdom import Kingdom, Mark, Position
from scorer.rules.labels import crowns_label
from scorer.rules.lines import ScoreLine
from scorer.rules.problems import Problem
from scorer.rules.rulebook import Expansion

ONE = Mark("gem1", Message("Gem’s crown"), crowns=1)
TWO = Mark("gem2", Message("Gem’s 2 crowns"), crowns=2)
THREE = Mark("gem3", Message("Gem’s 3 crowns"), crowns=3)
SKULL = Mark("skull", Message("Skull"), spoils=True)
QUARTERS = (ONE, TWO, THREE, SKULL)

JOKER = "joker"
FACES = {
    "yellow": (TWO, None, ONE, None),
    "green": (TWO, ONE, None, None),
    "red": (ONE, TWO, None, None),
    "pink": (ONE, ONE, None, ONE),
    "blue": (THREE, None, SKULL, None),
    JOKER: (ONE, None, None, None),
}
"""Each colour's quarters, clockwise."""
SUPPLY = {colour: 1 if colour == JOKER else 3 for colour in FACES}
COLOURS_TO_WIN = 5

_QUARTERS_IN_BOX = sum(SUPPLY[colour] * len([*filter(None, FACES[colour])]) for colour in FACES)
# A kingdom that could be played takes a few dozen steps.
_MAX_STEPS = 2_000

Quarter = tuple[int, Position, Mark]
"""A kingdom's index, a place in it, and what lies there."""


@dataclass(frozen=True)
class Gem:
    corner: Position
    """The top left of its four squares."""
    colour: str
    turns: int = 0
    """Quarter turns clockwise. With none, its first quarter lies at the top left."""

    @property
    def quarters(self) -> dict[Position, Mark]:
        """What it adds to each square, leaving out its blank quarters.

        >>> {place: mark.name for place, mark in Gem((0, 0), "blue", turns=1).quarters.items()}
        {(0, 1): 'gem3', (1, 0): 'skull'}
        """
        places = squares_at(self.corner)
        face = enumerate(FACES[self.colour])
        return {places[(index + self.turns) % 4]: mark for index, mark in face if mark}


def squares_at(corner: Position) -> tuple[Position, ...]:
    """The four squares that share a corner, clockwise from the top left."""
    row, col = corner
    return (row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col)


def takes_gem(kingdom: Kingdom, corner: Position) -> bool:
    """Whether four different terrains meet there. The castle is none."""
    squares = map(kingdom.at, squares_at(corner))
    return len({square.terrain for square in squares if square and square.terrain}) == 4


def wins_outright(colours: Iterable[str]) -> bool:
    """Five different colours end the game at once, and the joker stands for any."""
    return len(set(colours)) >= COLOURS_TO_WIN


def _corners_of(kingdom: Kingdom, place: Position) -> list[Position]:
    """The corners of this square where a gem may lie."""
    corners = squares_at((place[0] - 1, place[1] - 1))
    return [corner for corner in corners if takes_gem(kingdom, corner)]


class _GemSearch:
    """Finds the gems from one box that explain as many of the kingdoms' quarters as possible."""

    def __init__(self, kingdoms: Sequence[Kingdom]) -> None:
        self.gems: list[tuple[int, Gem]] = []
        self.left_over: list[Quarter] = [
            (index, place, mark)
            for index, kingdom in enumerate(kingdoms)
            for place, square in kingdom.squares()
            for mark in square.marks
            if mark in QUARTERS
        ]
        self.found_a_fault = len(self.left_over) > _QUARTERS_IN_BOX
        if self.found_a_fault:
            return
        quarters = Counter(self.left_over)
        self.choices = {one: list(_gems_with(one, kingdoms[one[0]], quarters)) for one in quarters}
        # Whether all fit is quick to tell. Only if they do not is the best fit worth a search.
        if self._search(quarters, most_skipped=0) and self.left_over:
            self.found_a_fault = True
            self._search(quarters, most_skipped=len(self.left_over) - 1)

    def _search(self, quarters: Counter[Quarter], most_skipped: int) -> bool:
        """Search, and say whether the search ended within `_MAX_STEPS`."""
        self.steps, self.most_skipped = 0, most_skipped
        self._place(quarters, [], [])
        return self.steps <= _MAX_STEPS

    def _place(
        self, waiting: Counter[Quarter], gems: list[tuple[int, Gem]], skipped: list[Quarter]
    ) -> None:
        if len(skipped) > self.most_skipped:
            return
        self.steps += 1
        if not waiting:
            self.gems, self.left_over, self.most_skipped = gems, skipped, len(skipped) - 1
        elif self.steps <= _MAX_STEPS:
            first = min(waiting)
            used = Counter(gem.colour for _, gem in gems)
            taken = {gem.corner for index, gem in gems if index == first[0]}
            for gem, quarters in self.choices[first]:
                is_free = used[gem.colour] < SUPPLY[gem.colour] and gem.corner not in taken
                if is_free and all(map(waiting.get, quarters)):
                    self._place(waiting - quarters, [*gems, (first[0], gem)], skipped)
            self._place(waiting - Counter([first]), gems, [*skipped, first])


def _gems_with(
    quarter: Quarter, kingdom: Kingdom, present: Counter[Quarter]
) -> Iterator[tuple[Gem, Counter[Quarter]]]:
    """The gems that this quarter may be part of, each with all its quarters."""
    index, place, _ = quarter
    for gem in starmap(Gem, product(_corners_of(kingdom, place), FACES, range(4))):
        quarters = Counter((index, *one) for one in gem.quarters.items())
        if quarter in quarters and all(map(present.get, quarters)):
            yield gem, quarters


def _score(kingdom: Kingdom) -> Iterator[ScoreLine]:
    search = _GemSearch([kingdom])
    groups = [gem.quarters for _, gem in search.gems]
    for quarters in groups + [{place: mark} for _, place, mark in search.left_over]:
        reason = joined("; ", (_effect(kingdom, *quarter) for quarter in quarters.items()))
        yield ScoreLine("lost_treasures:gem", Message("Gem"), reason, None, tuple(quarters))


def _effect(kingdom: Kingdom, place: Position, mark: Mark) -> Message:
    square = kingdom.at(place)
    if not square or not square.terrain:
        return Message("nothing for the castle")
    if mark.spoils:
        return Message("{terrain} scores nothing: a skull", terrain=square.terrain.label)
    return joined(" +", [square.terrain.label, crowns_label(mark.crowns)])


def _check_kingdom(kingdom: Kingdom) -> Iterator[Problem]:
    search = _GemSearch([kingdom])
    places = sorted({place for _, place, _ in search.left_over}) if search.found_a_fault else []
    if misplaced := tuple(place for place in places if not _corners_of(kingdom, place)):
        summary = Message("A gem lies only on a corner that four different terrains share.")
        yield Problem("misplaced_gem", summary, misplaced)
    if unknown := tuple(place for place in places if _corners_of(kingdom, place)):
        summary = Message("These gems don’t match any in the game. Check their crowns.")
        yield Problem("no_such_gem", summary, unknown)


def _check_game(kingdoms: Sequence[Kingdom]) -> Iterator[Problem]:
    searches = [_GemSearch([kingdom]) for kingdom in kingdoms]
    sound = tuple(index for index, one in enumerate(searches) if one.gems and not one.left_over)
    if len(sound) > 1 and _GemSearch([kingdoms[index] for index in sound]).found_a_fault:
        summary = Message("One box does not have the gems of all these kingdoms.")
        yield Problem("too_many_gems", summary, kingdoms=sound)


LOST_TREASURES = Expansion(
    "lost_treasures",
    Message("The Lost Treasures"),
    marks=QUARTERS,
    can_win_outright=True,
    draws_pieces=True,
    score=_score,
    check_kingdom=_check_kingdom,
    check_game=_check_game,
)
