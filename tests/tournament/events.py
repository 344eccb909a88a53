"""Simulated tournaments."""

import random

from scorer.rules.ranking import shared_ranks
from scorer.tournament.draw import draw_round
from scorer.tournament.rounds import Round, SeatResult


def table(**totals):
    names, points = list(totals), list(totals.values())
    places = shared_ranks([(one,) for one in points])
    return tuple(SeatResult(names[index], points[index], rank) for index, rank in places)


def simulate(players, rounds, seed, **settings):
    """Yield each round's draw, with the rounds so far. Some players are stronger than others."""
    chance = random.Random(seed)
    strengths = {f"Player {number}": chance.gauss(45, 8) for number in range(players)}
    played = []
    for number in range(rounds):
        draw = draw_round(list(strengths), played, seed=chance.random(), **settings)
        tables = (
            table(**{name: max(round(chance.gauss(strengths[name], 10)), 0) for name in names})
            for names in draw.tables
        )
        played.append(Round(f"Round {number + 1}", tuple(tables), draw.byes))
        yield draw, played


def repeated_meetings(played):
    """Counted from the results, so that it does not trust the draw's own account."""
    pairs = [
        (one.player, other.player)
        for each in played
        for seats in each.tables
        for one in seats
        for other in seats
        if one.player < other.player
    ]
    return len(pairs) - len(set(pairs))
