"""A player's pieces, and other places to lay them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.pose import Pose

Piece = tuple[Position, ...]
"""The places of a domino's two halves, or of the castle."""
Cut = tuple[Piece, ...]
"""One way to cut a kingdom into its pieces, with the castle first."""


@dataclass(frozen=True)
class Layout:
    """The pieces of a kingdom, laid out again. Places are those of the kingdom as it was built."""

    squares: Mapping[Position, Square]
    targets: Mapping[Piece, Piece]
    """Where each piece lies now, half for half."""

    @cached_property
    def laid(self) -> dict[Position, Square]:
        return {
            new: self.squares[old]
            for piece, target in self.targets.items()
            for old, new in zip(piece, target, strict=True)
        }

    @property
    def kingdom(self) -> Kingdom:
        return Kingdom.from_squares(self.laid)

    @property
    def moved(self) -> list[Piece]:
        return [piece for piece, target in self.targets.items() if piece != target]

    def nearest_turn(self) -> "Layout":
        """This layout turned, mirrored and shifted so that the most pieces stay where they were."""
        votes: Counter[tuple[int, Pose]] = Counter()
        for mirror, turns in product((1, -1), range(4)):
            for target in self.targets.values():
                faces = [self.laid[place] for place in target]
                turned = [Pose(turns).apply((row, col * mirror)) for row, col in target]
                for shift in self._shifts_home(turned, faces):
                    votes[mirror, Pose(turns, shift)] += 1
        ((mirror, pose), _), *_ = votes.most_common(1)
        targets = {
            piece: tuple(pose.apply((row, col * mirror)) for row, col in target)
            for piece, target in self.targets.items()
        }
        return Layout(self.squares, targets).with_alike_pieces_unmoved()

    def _shifts_home(self, places: list[Position], faces: list[Square]) -> set[Position]:
        """The shifts that lay these faces on a piece of the built kingdom that looks the same."""
        found = set()
        for piece in self._readings(faces):
            shifts = {(a[0] - b[0], a[1] - b[1]) for a, b in zip(piece, places, strict=True)}
            if len(shifts) == 1:
                found |= shifts
        return found

    def _readings(self, faces: list[Square]) -> Iterator[Piece]:
        for piece in self.targets:
            for halves in (piece, piece[::-1]):
                if [self.squares[place] for place in halves] == faces:
                    yield halves

    def with_alike_pieces_unmoved(self) -> "Layout":
        """The same kingdom, in which no piece has moved to where its like lay."""
        unclaimed = {frozenset(target): target for target in self.targets.values()}
        targets = {}
        for piece in self.targets:
            if frozenset(piece) in unclaimed and self._fits(piece, piece):
                targets[piece] = piece
                del unclaimed[frozenset(piece)]
        for piece in [piece for piece in self.targets if piece not in targets]:
            turns = (halves for one in unclaimed.values() for halves in (one, one[::-1]))
            targets[piece] = next(halves for halves in turns if self._fits(piece, halves))
            del unclaimed[frozenset(targets[piece])]
        return Layout(self.squares, targets)

    def _fits(self, piece: Piece, target: Piece) -> bool:
        return [self.squares[place] for place in piece] == [self.laid[place] for place in target]
