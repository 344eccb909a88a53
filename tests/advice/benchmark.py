"""Time the advice for four 7x7 kingdoms and eight dominoes, in processor time.

python -m tests.advice.benchmark [GAMES]

The baseline is the same gains, found by scoring every legal placement in full.
"""

import sys
from random import Random
from statistics import median
from time import process_time

from scorer.game.advising import with_advice
from scorer.game.ranking import Entrant, rank_game
from scorer.rules.options import Options
from tests.advice.brute_force import gains_of
from tests.drafting import game_states

OPTIONS = Options.of(rules="royal-wedding", size=7, harmony=True, middle_kingdom=True)


def milliseconds(job, *arguments):
    start = process_time()
    job(*arguments)
    return (process_time() - start) * 1000


def by_brute_force(kingdoms, offered):
    return [gains_of(kingdom, domino, OPTIONS) for kingdom in kingdoms for domino in offered]


if __name__ == "__main__":
    seeds = range(int((sys.argv[1:] or [20])[0]))
    games = [list(game_states(Random(seed), OPTIONS.box, 4, 7)) for seed in seeds]
    for laid in (4, 8, 12, 16, 20, 22):
        times = []
        for seed, states in enumerate(games):
            kingdoms, offered = (
                states[4 * laid - 1],
                Random(seed).sample([*dict.fromkeys(OPTIONS.box)], 8),
            )
            game = rank_game([Entrant(one) for one in kingdoms], OPTIONS)
            assert not game.needs_review
            times.append(milliseconds(with_advice, game, offered))
        print(
            f"After {laid} dominoes each: median {median(times):.0f} ms, worst {max(times):.0f} ms."
            f" Brute force on one game: {milliseconds(by_brute_force, kingdoms, offered):.0f} ms."
        )
