"""The search for a layout that carries out one plan in one frame, by the rules."""

from collections.abc import Generator, Hashable, Iterator
from dataclasses import dataclass
from random import Random

from scorer.best.placements import CASTLE_KIND, Placements
from scorer.best.plans import Role

_CASTLE = CASTLE_KIND[0]

Need = tuple[Hashable, int]
"""A name, and some placements of which one must be used."""


@dataclass(slots=True)
class _Partial:
    """A layout in the making. Integers are sets of placements or of cells."""

    laid: int
    open: int
    """The placements that may still be used."""
    empty: int
    stock: list[int]
    terrains: dict[str, int]
    territories: dict[Role, tuple[int, list[int]]]
    """For each territory, how many squares it still lacks, and the fragments laid so far."""
    chains: list[int]
    """Groups of pieces that the placement rule links. All must end up in the castle's group."""

    def without(self, placements: int) -> "_Partial":
        still_open = self.open & ~placements
        return _Partial(
            self.laid, still_open, self.empty, self.stock, self.terrains, self.territories,
            self.chains,
        )  # fmt: skip


def _merged(groups: list[int], cells: int, links: int) -> list[int]:
    """Add a group of cells, which swallows every group that holds one of the `links`."""
    apart = []
    for group in groups:
        if group & links:
            cells |= group
        else:
            apart.append(group)
    apart.append(cells)
    return apart


class ExactCover:
    """A depth-first search that always meets the need with the fewest ways left.

    Needs that often fail come earlier in later searches, so restarting helps.
    """

    def __init__(self, ways: Placements) -> None:
        self.ways = ways
        self._failures: dict[Hashable, int] = {}
        self._random = Random(0)
        sizes: dict[Role, int] = {}
        families: list[set[str]] = []
        for kind, count in zip(ways.kinds, ways.stock, strict=True):
            for role in kind:
                sizes[role] = sizes.get(role, 0) + count
            if kind != CASTLE_KIND:
                own = {role.terrain for role in kind}
                own = own.union(*(family for family in families if family & own))
                families = [family for family in families if not family & own] + [own]
        # Terrains that share no domino can only be linked through the castle.
        self._families = [sorted(family) for family in families] if len(families) > 1 else []
        self._start = _Partial(
            0,
            ways.all,
            ways.cells,
            ways.stock,
            dict.fromkeys(ways.of_terrain, 0),
            {role: (size, []) for role, size in sizes.items() if role.territory},
            [],
        )

    def search(self, homes: int = 0, keep: int = 0) -> Generator[None, None, int]:
        """Return a layout's placements, or 0 if there is none. It uses `keep` of the `homes`."""
        stack: list[Iterator[_Partial]] = [iter([self._start])]
        while stack:
            partial = next(stack[-1], None)
            if partial is None:
                stack.pop()
                continue
            yield
            spare = ((partial.open | partial.laid) & homes).bit_count() - keep
            if spare < 0:
                continue
            while not spare and (forced := partial.open & homes):
                partial = self._lay(partial, forced & -forced)
            needs = self._needs(partial)
            if needs is None:
                continue
            if not any(partial.stock):
                if not needs:
                    return partial.laid
            elif undecided := partial.open & homes:
                if all(options & partial.open for _, options in needs):
                    stack.append(self._children(partial, undecided & -undecided, False))
            elif ((partial.laid & homes).bit_count() >= keep) and (
                choice := self._tightest(partial, needs)
            ):
                stack.append(self._children(partial, *choice))
        return 0

    def _children(self, partial: _Partial, options: int, is_needed: bool) -> Iterator[_Partial]:
        """Lay each option in turn, beginning with those that extend their territories."""
        ways, scattering = self.ways, 0
        if options & options - 1:
            for role, (lacking, fragments) in partial.territories.items():
                if lacking and fragments:
                    scattering |= ways.of_role[role].on(ways.cells & ~ways.beside(sum(fragments)))
        for group in (options & ~scattering, options & scattering):
            while group:
                skipped = int(self._random.random() * group.bit_length())
                later = group >> skipped << skipped
                placement = later & -later
                group ^= placement
                yield self._lay(partial, placement)
                partial = partial.without(placement)
        if not is_needed:
            yield partial

    def _lay(self, partial: _Partial, placement: int) -> _Partial:
        ways = self.ways
        index, halves = ways.piece(placement)
        stock, terrains = partial.stock.copy(), partial.terrains.copy()
        territories = partial.territories.copy()
        stock[index] -= 1
        closed = 0 if stock[index] else ways.of_kind[index]
        cells = links = 0
        for cell, role in halves:
            beside = ways.beside(cell)
            cells |= cell
            closed |= ways.on_cell[cell]
            links |= beside if role == _CASTLE else beside & (terrains[role[0]] | terrains[""])
            terrains[role.terrain] |= cell
            if role.territory:
                lacking, fragments = territories[role]
                territories[role] = lacking - 1, _merged(fragments, cell, beside)
        return _Partial(
            partial.laid | placement,
            partial.open & ~closed,
            partial.empty & ~cells,
            stock,
            terrains,
            territories,
            _merged(partial.chains, cells, links),
        )

    def _needs(self, partial: _Partial) -> list[Need] | None:
        """What the plan and the rules still ask for, or `None` when that is out of reach.

        It also closes the placements that lie too far from their territory.
        """
        ways, empty, terrains = self.ways, partial.empty, partial.terrains
        if self._uncoverable(empty) > ways.holes + (not terrains[""]):
            return None
        needs: list[Need] = []
        growing = 0
        for role, (lacking, fragments) in partial.territories.items():
            if not fragments or (not lacking and len(fragments) == 1):
                continue
            reach = self._reach(fragments, lacking, empty)
            if reach.bit_count() < max(lacking, 1):
                self._failed(role)
                return None
            copier = ways.of_role[role]
            if reach != empty:
                partial.open &= ~copier.on(empty ^ reach)
            for fragment in fragments:
                growing |= fragment
                needs.append((role, copier.on(ways.beside(fragment) & empty)))
        castle = terrains[""]
        for chain in partial.chains:
            if not chain & (castle | growing):
                links = ways.of_terrain[""].on(ways.beside(chain) & empty)
                for terrain, cells in terrains.items():
                    if cells & chain:
                        links |= ways.of_terrain[terrain].on(ways.beside(cells & chain) & empty)
                needs.append(("chain", links))
        if castle:
            gate = ways.beside(castle)
            for family in self._families:
                if not any(terrains[terrain] & gate for terrain in family):
                    entries = 0
                    for terrain in family:
                        entries |= ways.of_terrain[terrain].on(gate & empty)
                    needs.append((family[0], entries))
        if ways.frame.is_centred:
            needs += [("side", ways.any_half.on(side)) for side in ways.sides if not side & ~empty]
        return needs

    def _uncoverable(self, empty: int) -> int:
        """How many cells no domino can cover, since their pocket has more of one colour."""
        stride, count = self.ways.stride, 0
        while empty:
            pocket, wider = 0, empty & -empty
            while wider != pocket:
                pocket = wider
                wider |= empty & (wider << 1 | wider >> 1 | wider << stride | wider >> stride)
            empty ^= pocket
            count += abs(2 * (pocket & self.ways.dark).bit_count() - pocket.bit_count())
        return count

    def _reach(self, fragments: list[int], steps: int, empty: int) -> int:
        """The empty cells that a territory can still get to, or 0 if its fragments cannot meet."""
        stride = self.ways.stride
        reach, *apart = fragments
        for _ in range(steps):
            wider = reach | empty & (reach << 1 | reach >> 1 | reach << stride | reach >> stride)
            if wider == reach:
                break
            reach = wider
            if apart:
                edge = reach << 1 | reach >> 1 | reach << stride | reach >> stride
                reach |= sum([fragment for fragment in apart if fragment & edge])
                apart = [fragment for fragment in apart if not fragment & edge]
        return 0 if apart else reach & empty

    def _tightest(self, partial: _Partial, needs: list[Need]) -> tuple[int, bool] | None:
        """The placements to try next and whether one must be used, or `None` at a dead end."""
        ways, still_open, failures = self.ways, partial.open, self._failures
        needs += [(-1 - i, ways.of_kind[i]) for i, count in enumerate(partial.stock) if count]
        cells = [need for need in ways.on_cell.items() if need[0] & partial.empty]
        spare_holes = ways.holes
        if spare_holes:
            usable = [need for need in cells if need[1] & still_open]
            spare_holes -= len(cells) - len(usable)
            if spare_holes < 0:
                return None
            cells = usable
        best, least = (0, True), float("inf")
        # A cell need not be covered while the kingdom has holes to spare.
        for group, other_ways in ((needs, 0), (cells, spare_holes)):
            for name, options in group:
                options &= still_open
                if not options:
                    self._failed(name)
                    return None
                slack = (options.bit_count() - 1 + other_ways) / failures.get(name, 1)
                if slack < least:
                    best, least = (options, not other_ways), slack
        return best

    def _failed(self, name: Hashable) -> None:
        self._failures[name] = self._failures.get(name, 1) + 1
