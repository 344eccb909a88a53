"""Combinations of options, in order of their cost."""

import heapq
from collections.abc import Iterator, Sequence

Changes = tuple[tuple[int, int], ...]


def best_first(costs: Sequence[Sequence[float]]) -> Iterator[tuple[float, Changes]]:
    """Every way to take one option from each list, by rising extra cost over the first options.

    Each list must be sorted and start at 0. A way is given as its (list, option) changes.

    >>> list(best_first([[0, 3], [0, 1]]))
    [(0.0, ()), (1.0, ((1, 1),)), (3.0, ((0, 1),)), (4.0, ((1, 1), (0, 1)))]
    """
    order = sorted((i for i, each in enumerate(costs) if len(each) > 1), key=lambda i: costs[i][1])
    queue: list[tuple[float, Changes]] = [(0.0, ())]
    while queue:
        cost, changes = heapq.heappop(queue)
        yield cost, tuple((order[rank], option) for rank, option in changes)
        rank, option = changes[-1] if changes else (-1, 0)
        own = costs[order[rank]] if changes else [0]
        if changes and option + 1 < len(own):
            dearer = cost + own[option + 1] - own[option]
            heapq.heappush(queue, (dearer, (*changes[:-1], (rank, option + 1))))
        if rank + 1 < len(order):
            added = cost + costs[order[rank + 1]][1]
            heapq.heappush(queue, (added, (*changes, (rank + 1, 1))))
            if option == 1:
                heapq.heappush(queue, (added - own[1], (*changes[:-1], (rank + 1, 1))))
