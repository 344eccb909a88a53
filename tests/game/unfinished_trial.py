"""Count what is made of photos of games in progress, which `models.tables --unfinished` traces.

python -m tests.game.unfinished_trial TRUTH.jsonl
"""

import json
import sys
from collections import Counter
from pathlib import Path

import scorer
from scorer.game.twins import align
from scorer.measure.truth import load_truth


def judge(truth, spares):
    game = scorer.score_game([truth.path])
    true = [one.kingdom for one in truth.kingdoms]
    found = [one.result.kingdom for one in game.ranking]
    nearest = Counter(max(true, key=lambda own: align(own, one)[0]) for one in found)
    named = Counter(frozenset(map(str, domino)) for domino in game.spares)
    lying = Counter(frozenset(domino.split()) for domino in spares)
    return Counter(
        {
            "tables": 1,
            "every player and no other": nearest == Counter(true),
            "a certain winner": game.winner_certain,
            "spare dominoes": lying.total(),
            "named": (named & lying).total(),
            "named, but not wholly in the photo or not there": (named - lying).total(),
        }
    )


if __name__ == "__main__":
    path, counts = Path(sys.argv[1]), Counter()
    for truth, line in zip(load_truth(path), path.read_text("utf-8").splitlines(), strict=True):
        counts.update(judge(truth, json.loads(line)["spares"]))
    for name, count in counts.items():
        print(f"{name:50}{count}")
