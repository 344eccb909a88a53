"""Count what is said of simulated games at their end, and in the rounds before it.

python -m tests.game.progress_trial [GAMES]
"""

import sys
from collections import Counter
from random import Random

from scorer.game.progress import dominoes_a_round, with_progress
from scorer.game.ranking import Entrant, rank_game
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.options import Options
from tests.drafting import game_states

FIRST_SEED = 2_000
"""The thresholds were chosen on lower seeds."""


def finished(kingdoms):
    game = rank_game([Entrant(one) for one in kingdoms], Options())
    return with_progress(game, Options()).finished


if __name__ == "__main__":
    seeds = range(FIRST_SEED, FIRST_SEED + int((sys.argv[1:] or [200])[0]))
    for players, size in ((4, 5), (3, 5), (2, 5), (2, 7)):
        games = [list(game_states(Random(seed), BASE_BOX, players, size)) for seed in seeds]
        for left in range(4):
            dominoes = left * players * dominoes_a_round(players, size)
            said = Counter(finished(states[-1 - dominoes]) for states in games)
            print(f"{players} players, {size}x{size}, {left} rounds left: {dict(said)}")
