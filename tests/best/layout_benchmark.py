"""Time the search for the best layout, in processor time.

python -m tests.best.layout_benchmark TRUTH.jsonl... [--small 1000] [--duels 100] [--cp-sat 10]

`--cp-sat N` also solves the first N real kingdoms with OR-Tools, which must be installed.

Random kingdoms take random legal moves until nothing fits.
"""

import argparse
import json
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from scorer.best.answer import BestLayout, finished, search_best
from scorer.notation.grids import parse_kingdom
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.legality import same_kingdom
from scorer.rules.options import Options
from scorer.rules.scoring import score_kingdom
from tests.best.cp_sat import best_total
from tests.kingdoms import played


def real_kingdoms(truth_files):
    kingdoms = []
    for line in (line for path in truth_files for line in path.read_text().splitlines()):
        for one in json.loads(line)["kingdoms"]:
            kingdom = parse_kingdom("\n".join(one["grid"])).trimmed()
            is_new = not any(same_kingdom(kingdom, other) for other in kingdoms)
            if is_new and max(kingdom.height, kingdom.width) <= 5:
                kingdoms.append(kingdom)
    return kingdoms


def random_kingdoms(count, size, seed):
    """Dominoes are drawn until the kingdom is full or nothing more fits."""
    chance = Random(seed)
    return [played(chance.sample(BASE_BOX, 48), chance, size) for _ in range(count)]


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


def report(title, kingdoms, options, seconds):
    runs = [(*timed(finished, search_best(one, options)), one) for one in kingdoms]
    runs = [run for run in runs if isinstance(run[0], BestLayout)]
    if not runs:
        return
    times = [time for _, time, _ in runs]
    gains = [best.total - score_kingdom(one, options).total for best, _, one in runs]
    print(
        f"{title}: {len(runs)} of {len(kingdoms)} answered, "
        f"{sum(best.proved for best, *_ in runs)} proved, "
        f"{sum(best.proved and time <= seconds for best, time, _ in runs)} within {seconds} s; "
        f"median {1000 * median(times):.0f} ms, worst {max(times):.2f} s; "
        f"median gain {median(gains)}, median moved {median(best.moved for best, *_ in runs)}",
        flush=True,
    )


def compare_with_cp_sat(kingdoms):
    best_total(parse_kingdom("C W1 F0"), 2)  # Loads OR-Tools before the clock starts.
    ours = [timed(finished, search_best(one, Options(5), nearest=False)) for one in kingdoms]
    theirs = [timed(best_total, one, 5) for one in kingdoms]
    same = sum(best.total == total for (best, _), (total, _) in zip(ours, theirs, strict=True))
    own, other = (sum(time for _, time in runs) for runs in (ours, theirs))
    print(
        f"CP-SAT: the same total for {same} of {len(kingdoms)}; "
        f"{other:.1f} s against {own:.3f} s, which is {other / own:.0f} times as long"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("truth", nargs="*", type=Path)
    for flag, default in {"--small": 1000, "--duels": 100, "--cp-sat": 0, "--seed": 0}.items():
        parser.add_argument(flag, type=int, default=default)
    given = parser.parse_args()
    real = real_kingdoms(given.truth)
    report("Real 5×5", real, Options(5), 1)
    report("Real 5×5, Middle Kingdom", real, Options.of(5, middle_kingdom=True), 1)
    report("Random 5×5", random_kingdoms(given.small, 5, given.seed), Options(5), 1)
    report("Random 7×7", random_kingdoms(given.duels, 7, given.seed), Options(7), 2)
    if given.cp_sat:
        answered = (k for k in real if isinstance(finished(search_best(k, Options(5))), BestLayout))
        compare_with_cp_sat([next(answered) for _ in range(given.cp_sat)])


if __name__ == "__main__":
    main()
