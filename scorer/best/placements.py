"""Every way to lay a plan's pieces in a frame, as the bits of one integer.

A set of cells is an integer too, with a spare column between the rows. Each kind of domino in each
of its four turns has a block of bits shaped like the frame, with a bit for its top left cell. One
multiplication therefore copies a set of cells into many blocks at once.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from scorer.best.plans import Role
from scorer.rules.kingdom import Position

Kind = tuple[Role, ...]
"""The roles of a domino's two halves, in order. The castle's kind is `CASTLE_KIND`."""

CASTLE_KIND: Kind = (Role("", 0),)


class Frame(NamedTuple):
    """The rectangle that a layout must fit."""

    height: int
    width: int
    is_centred: bool
    """Whether the castle must be in the middle, with the layout touching all four sides."""


class Copier:
    """Finds the placements that put certain halves, such as all lakes, on any of some cells."""

    __slots__ = ("first", "second")

    def __init__(self) -> None:
        self.first = self.second = 0

    def on(self, cells: int) -> int:
        return cells * self.first | cells * self.second


class Placements:
    """The tables that a search needs for these kinds of piece in this frame."""

    def __init__(self, kinds: Iterable[Kind], frame: Frame) -> None:
        self.frame = frame
        stock = Counter(kinds)
        self.kinds, self.stock = list(stock), list(stock.values())
        self.stride = frame.width + 1
        self._block_size = (frame.height + 1) * self.stride
        top = (1 << frame.width) - 1
        left = sum(1 << row * self.stride for row in range(frame.height))
        bottom, right = top << (frame.height - 1) * self.stride, left << frame.width - 1
        self.cells, self.sides = top * left, (top, right, bottom, left)
        places = product(range(frame.height), range(frame.width))
        self.dark = sum(self.cell(place) for place in places if sum(place) % 2 == 0)
        self.holes = self.cells.bit_count() - sum(len(kind) * n for kind, n in stock.items())

        self.any_half = Copier()
        self.of_role = {role: Copier() for kind in stock for role in kind}
        self.of_terrain = {role.terrain: Copier() for role in self.of_role}
        self.of_kind = [0] * len(stock)
        self._blocks: list[tuple[int, Kind, int]] = []
        for index, kind in enumerate(self.kinds):
            if kind == CASTLE_KIND:
                middle = self.cell((frame.height // 2, frame.width // 2))
                # A domino covers a dark and a light cell, so a full frame leaves a dark one.
                anywhere = self.cells if self.holes else self.dark
                self._add_block(index, kind, 0, middle if frame.is_centred else anywhere)
                continue
            for roles in dict.fromkeys((kind, kind[::-1])):
                self._add_block(index, roles, 1, self.cells & ~right)
                self._add_block(index, roles, self.stride, self.cells & ~bottom)
        self.all = sum(self.of_kind)
        self.on_cell = {
            cell: self.any_half.on(cell) & self.all
            for bit in range(self.cells.bit_length())
            if (cell := 1 << bit) & self.cells
        }

    def _add_block(self, index: int, roles: Kind, step: int, anchors: int) -> None:
        start = len(self._blocks) * self._block_size + self.stride
        self._blocks.append((index, roles, step))
        self.of_kind[index] |= anchors << start
        for half, role in enumerate(roles):
            for copier in (self.any_half, self.of_role[role], self.of_terrain[role.terrain]):
                if half:
                    copier.second |= 1 << start - step
                else:
                    copier.first |= 1 << start

    def cell(self, place: Position) -> int:
        """The place as a set of cells, which is empty outside the frame."""
        row, col = place
        is_inside = 0 <= row < self.frame.height and 0 <= col < self.frame.width
        return 1 << row * self.stride + col if is_inside else 0

    def place(self, cell: int) -> Position:
        return divmod(cell.bit_length() - 1, self.stride)

    def beside(self, cells: int) -> int:
        """The cells that touch any of these. Some may lie outside the frame."""
        return cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def piece(self, placement: int) -> tuple[int, list[tuple[int, Role]]]:
        """The index of a placement's kind, and the cell and role of each of its halves."""
        block, bit = divmod(placement.bit_length() - 1 - self.stride, self._block_size)
        index, roles, step = self._blocks[block]
        return index, [(1 << bit + half * step, role) for half, role in enumerate(roles)]

    def placement(self, halves: Iterable[tuple[Position, Role]]) -> int:
        """The placement that puts these roles on these places, or 0 if the frame has none."""
        found = self.all
        for place, role in halves:
            found &= self.of_role[role].on(self.cell(place))
        return found
