"""The best total as a CP-SAT model, for the benchmark to time the search against."""

from itertools import product

from scorer.rules.cutting import cut_into_dominoes
from scorer.rules.kingdom import sides


def best_total(kingdom, size):
    from ortools.sat.python import cp_model  # Only the benchmark needs OR-Tools.

    dominoes = [[kingdom.at(p) for p in one.places] for one in cut_into_dominoes(kingdom)]
    halves = [half for domino in dominoes for half in domino]
    cells = list(product(range(size), repeat=2))
    arcs = [(a, b) for a in cells for b in sides(a) if b in cells]
    model = cp_model.CpModel()

    def flags(keys):
        return {key: model.new_bool_var("") for key in keys}

    lies, castle = [flags(arcs) for _ in dominoes], flags(cells)
    on = [
        {cell: sum(ways[arc] for arc in arcs if arc[half] == cell) for cell in cells}
        for ways in lies
        for half in (0, 1)
    ]
    for ways in (*lies, castle):
        model.add_exactly_one(ways.values())
    terrains = sorted({half.terrain for half in halves})
    has = flags(product(terrains, cells))
    for cell in cells:
        model.add(castle[cell] + sum(has[terrain, cell] for terrain in terrains) <= 1)
        for terrain in terrains:
            own = [on[i][cell] for i, half in enumerate(halves) if half.terrain == terrain]
            model.add(has[terrain, cell] == sum(own))

    def reached_from(root, members, may_follow):
        """Each member is a root, or follows a neighbouring member that lies nearer to one."""
        depth = {cell: model.new_int_var(0, len(cells), "") for cell in cells}
        follows = flags(arcs)
        for (a, b), flag in follows.items():
            model.add(depth[a] > depth[b]).only_enforce_if(flag)
            model.add(flag <= members[b])
            may_follow(a, b, flag)
        for cell in cells:
            model.add(members[cell] <= root[cell] + sum(follows[a] for a in arcs if a[0] == cell))

    def by_the_placement_rule(a, b, flag):
        one_domino = sum(ways[a, b] + ways[b, a] for ways in lies)
        for terrain in terrains:
            model.add(has[terrain, a] <= has[terrain, b] + castle[b] + one_domino + 1 - flag)

    filled = {c: castle[c] + sum(has[terrain, c] for terrain in terrains) for c in cells}
    reached_from(castle, filled, by_the_placement_rule)
    points = 0
    for index, half in enumerate(halves):
        if half.crowns:
            territory = flags(cells)
            for cell in cells:
                model.add_implication(territory[cell], has[half.terrain, cell])
            reached_from(on[index], territory, lambda *_: None)
            model.add(sum(territory.values()) <= sum(h.terrain == half.terrain for h in halves))
            points += half.crowns * sum(territory.values())
    model.maximize(points)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 300
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None
