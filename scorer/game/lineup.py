"""Which kingdoms a game has: each one once, from its photos, its typed file or its correction."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import TYPE_CHECKING

from scorer.game.names import name_in, told_apart
from scorer.game.results import KingdomResult, Notice, Standing
from scorer.inputs.found import Correction, Found
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.legality import same_kingdom
from scorer.rules.pose import Pose

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.reading import Floats, Reading
    from scorer.vision.review.settle import Settled
    from scorer.vision.solve.views import KingdomView, MergedKingdom

_RESEMBLES = 0.6
"""The share of a reading's squares that a correction of it keeps. Strangers share under half."""
_ALIKE, _LEAST_ALIKE = 0.8, 13
"""Two readings of at least this many squares that share this much are probably one kingdom."""
_MOST_ALIGNED = 400
"""Aligning takes the product of both counts of squares, and no photo has this many."""


@dataclass(frozen=True)
class SettledKingdom:
    settled: "Settled"
    merged: "MergedKingdom"

    @property
    def views(self) -> "tuple[KingdomView, ...]":
        """Each one's `photo` is an index into the inputs."""
        return self.merged.views


@dataclass(frozen=True)
class Entry:
    """One kingdom of a game, and where it came from."""

    kingdom: Kingdom
    numbers: Mapping[int, int]
    """For the index of each input that holds it, which of that input's kingdoms it is, from 1."""
    seen: SettledKingdom | None = None
    correction: Correction | None = None
    pose: Pose | None = None
    """How the kingdom as it was read lies on a correction that resembles it."""

    @property
    def source(self) -> int:
        return next(iter(self.numbers))

    def castle_colour(self, inputs: Sequence[Found]) -> str | None:
        typed = (self.correction or inputs[self.source]).castle_colour
        return typed or (self.seen.settled.castle_colour if self.seen else None)

    def standing(self, ranked: Standing, inputs: Sequence[Found]) -> Standing:
        return replace(
            ranked,
            result=self.as_seen_in(ranked.result, inputs, self.source),
            sources=tuple(inputs[index].source for index in self.numbers),
            number=self.numbers[self.source],
            correction=self.correction.source if self.correction else None,
        )

    def as_seen_in(
        self, result: KingdomResult, inputs: Sequence[Found], index: int
    ) -> KingdomResult:
        """The result with what the photos add, placed on that input's photo."""
        corners, photo = None, inputs[index].photo
        if self.seen:
            if self.correction:
                result = replace(result, misread=self._misread(self.seen.settled.kingdom))
            else:
                result = result.seen_as(self.seen.settled)
            for view in self.seen.views:
                if view.photo == index:
                    reading = inputs[index].readings[view.kingdom]
                    corners = self._corners(reading, view.pose, self.seen.settled.origin)
        colour = self.castle_colour(inputs)
        return replace(result, castle_colour=colour, corners=corners, photo=photo)

    def _misread(self, read: Kingdom) -> dict[Position, Square | None]:
        pose = self.pose or Pose()
        places = product(range(self.kingdom.height), range(self.kingdom.width))
        return {
            place: read.at(pose.undo(place))
            for place in places
            if read.at(pose.undo(place)) != ((typed := self.kingdom.at(place)) and typed.face)
        }

    def _corners(self, reading: "Reading", view: Pose, origin: Position) -> "Floats":
        """NaN for a place that lies beyond what this view read."""
        import numpy as np

        pose = self.pose or Pose()
        corners = np.full((self.kingdom.height, self.kingdom.width, 4, 2), np.nan)
        rows, cols = reading.corners.shape[:2]
        order = (np.arange(4) - view.turns - pose.turns) % 4
        for place in product(range(self.kingdom.height), range(self.kingdom.width)):
            row, col = view.undo(Pose(0, origin).apply(pose.undo(place)))
            if 0 <= row < rows and 0 <= col < cols:
                corners[place] = reading.corners[row, col, order]
        return corners


def keep_own_kingdom(found: Found) -> Found:
    """A named player's photo without the neighbours that it also shows."""
    if found.player is None or len(found.readings) < 2:
        return found
    from scorer.vision.framing import may_be_cut_off

    main, *others = found.readings
    rivals = (not may_be_cut_off(one) or one.filled.sum() >= main.filled.sum() for one in others)
    in_doubt = not found.corrections and any(rivals)
    message = f"The photo shows {len(found.readings)} kingdoms. The main one is {found.player}'s."
    if in_doubt:
        message += " Check that it is the right one."
    return replace(found, readings=(main,), notices=(*found.notices, Notice(message, in_doubt)))


def line_up(
    inputs: Sequence[Found], kingdoms: Sequence[SettledKingdom]
) -> tuple[list[Entry], list[Notice]]:
    """The game's kingdoms in the order of the inputs, and what was odd about them."""
    read = [
        Entry(one.settled.kingdom, {view.photo: view.kingdom + 1 for view in one.views}, one)
        for one in kingdoms
    ]
    entries = [Entry(one.typed, {index: 1}) for index, one in enumerate(inputs) if one.typed]
    notices: list[Notice] = []
    for index, found in enumerate(inputs):
        for correction in found.corrections:
            entry = _corrected(read, entries, index, correction)
            if entry is None:
                entry = _unlike_its_photo(read, found, index, correction, notices)
            rivals = (one.correction for one in entries if entry.seen and one.seen is entry.seen)
            for rival in filter(None, rivals):
                message = f"{rival.source} and {correction.source} correct one kingdom. Keep one."
                notices.append(Notice(message, needs_review=True))
            entries.append(entry)
    entries += [entry for entry in read if entry.numbers]
    entries.sort(key=lambda entry: (entry.source, entry.numbers[entry.source]))
    entries = _one_for_each_player(inputs, entries, notices)
    return entries, [*notices, *_check_likeness(inputs, entries)]


def player_names(inputs: Sequence[Found], entries: Sequence[Entry]) -> list[str]:
    """A given name; else the file's, if it holds one kingdom; else the castle's colour."""
    shared = Counter(index for entry in entries for index in entry.numbers)
    names = []
    for position, entry in enumerate(entries, start=1):
        found = inputs[entry.source]
        is_file = found.source and not (found.source[0] == "<" and found.source[-1] == ">")
        if found.player is not None:
            names.append(found.player)
        elif is_file and shared[entry.source] == 1:
            names.append(name_in(found.source))
        else:
            names.append((entry.castle_colour(inputs) or f"player {position}").capitalize())
    return told_apart(names)


def align(read: Kingdom, typed: Kingdom) -> tuple[float, Pose]:
    """The pose that lays most of the squares read on their like, and their share."""
    seen, written = list(read.squares()), list(typed.squares())[:_MOST_ALIGNED]
    places_of = defaultdict(list)
    for target, square in written:
        places_of[square.face].append(target)
    votes: Counter[Pose] = Counter()
    for turns, (place, square) in product(range(4), seen):
        row, col = Pose(turns).apply(place)
        for target in places_of[square]:
            votes[Pose(turns, (target[0] - row, target[1] - col))] += 1
    pose, matches = votes.most_common(1)[0] if votes else (Pose(), 0)
    return matches / max(min(len(seen), len(written)), 1), pose


def _corrected(
    read: list[Entry], typed: Sequence[Entry], index: int, correction: Correction
) -> Entry | None:
    """For a correction that resembles a kingdom of input `index`, which then leaves `read`."""
    fits = [
        (*align(entry.seen.settled.kingdom, correction.kingdom), entry)
        for entry in (*read, *typed)
        if entry.seen and index in entry.numbers
    ]
    share, pose, entry = max(fits, key=lambda fit: fit[0], default=(0, None, None))
    if entry and share >= _RESEMBLES:
        read[:] = [one for one in read if one is not entry]
        return Entry(correction.kingdom, entry.numbers, entry.seen, correction, pose)
    return None


def _unlike_its_photo(
    read: list[Entry], found: Found, index: int, correction: Correction, notices: list[Notice]
) -> Entry:
    """It replaces only this photo's view, so other photos of what was read there still count."""
    count = len(found.readings)
    number = correction.number or (count + 1 if count > 1 else 1)
    unlike = f"{correction.source} looks like no kingdom in {found.source}"
    if number <= count:
        notices.append(Notice(f"{unlike}, but was scored as its correction."))
    elif correction.number is None and count:
        name = f"{name_in(found.source)}.{number}.txt"
        advice = f"If it is another player, name it {name}; if not, give it its kingdom's number."
        notices.append(Notice(f"{unlike}, and was added. {advice}", needs_review=True))
    for position, one in enumerate(read):
        if one.numbers.get(index) == number:
            numbers = {other: n for other, n in one.numbers.items() if other != index}
            read[position] = replace(one, numbers=numbers)
    return Entry(correction.kingdom, {index: number}, correction=correction)


def _one_for_each_player(
    inputs: Sequence[Found], entries: Sequence[Entry], notices: list[Notice]
) -> list[Entry]:
    kept: dict[str | int, Entry] = {}
    # What somebody typed comes before what the camera read.
    for position, entry in sorted(enumerate(entries), key=lambda both: _is_read(both[1])):
        player = inputs[entry.source].player
        first = kept.setdefault(position if player is None else player, entry)
        if first is not entry and not same_kingdom(first.kingdom, entry.kingdom):
            one, other = ((e.correction or inputs[e.source]).source for e in (first, entry))
            message = f"{player} has two kingdoms. {one} was counted, and {other} was not."
            notices.append(Notice(message, needs_review=True))
    counted = {id(entry) for entry in kept.values()}
    return [entry for entry in entries if id(entry) in counted]


def _check_likeness(inputs: Sequence[Found], entries: Sequence[Entry]) -> Iterator[Notice]:
    """Named players are never merged, so two photos of one kingdom may differ by a misreading."""
    named = [one for one in entries if _is_read(one) and inputs[one.source].player is not None]
    large = [one for one in named if len(list(one.kingdom.squares())) >= _LEAST_ALIKE]
    for one, other in combinations(large, 2):
        is_alike = align(one.kingdom, other.kingdom)[0] >= _ALIKE
        if is_alike and not same_kingdom(one.kingdom, other.kingdom):
            players = f"{inputs[one.source].player} and {inputs[other.source].player}"
            yield Notice(f"{players} have nearly the same kingdom.", needs_review=True)


def _is_read(entry: Entry) -> bool:
    return entry.seen is not None and entry.correction is None
