"""Connected groups of anything: squares, pastures or forests."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def connected_regions(
    nodes: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]
) -> list[list[Node]]:
    """Group the nodes, in order of first appearance. Neighbours that are not nodes are ignored.

    >>> connected_regions([1, 2, 4], lambda n: (n - 1, n + 1))
    [[1, 2], [4]]
    """
    ordered = list(nodes)
    unseen = set(ordered)
    regions = []
    for start in ordered:
        if start not in unseen:
            continue
        unseen.remove(start)
        region = [start]
        for node in region:  # The list grows as it is walked.
            for other in neighbours(node):
                if other in unseen:
                    unseen.remove(other)
                    region.append(other)
        regions.append(region)
    return regions
