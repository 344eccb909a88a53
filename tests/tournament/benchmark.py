"""How often draws repeat an opponent, and how long a draw and the standings take.

python -m tests.tournament.benchmark
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from scorer.tournament.draw import draw_round
from scorer.tournament.standings import rank_players
from tests.tournament.events import repeated_meetings, simulate
from tests.webapp.tournament.organising import Tournament
from webapp.app import create_app

PLAYERS, ROUNDS = 200, 4


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def report(name, work):
    times = [seconds(work) for _ in range(5)]
    print(f"{name:58}median {median(times):.3f} s, at most {max(times):.3f} s of CPU")


def repeats(size):
    events = [(players, seed) for players in range(24, 65) for seed in range(5)]
    clean = 0
    for players, seed in events:
        *_, (_, played) = simulate(players, ROUNDS, 1000 * players + seed, table_size=size)
        clean += not repeated_meetings(played)
    print(f"Tables of {size}: {clean} of {len(events)} events of 24 to 64 players repeat nobody")


def rules(size):
    *_, (_, played) = simulate(PLAYERS, ROUNDS, 1, table_size=size)
    names = played[0].players
    report(f"The next draw, tables of {size}", lambda: draw_round(names, played, table_size=size))
    report(f"The standings, tables of {size}", lambda: rank_players(played, "places"))


def page(folder):
    app = create_app(folder)
    cup = Tournament(app.test_client(), [f"Player {number}" for number in range(PLAYERS)])
    for number in range(1, ROUNDS + 1):
        print(f"The page draws round {number} and makes its games in {seconds(cup.draw):.3f} s")
        for table in range(1, PLAYERS // 4 + 1):
            cup.give_totals(
                number, table, *((seat * 17 + table * number) % 70 for seat in range(4))
            )
    screen = cup.screen
    cup.client.get(screen)  # The first request compiles the template.
    report("The big screen", lambda: cup.client.get(screen))
    report("The organiser's page", lambda: cup.client.get(f"/g/{cup.id}"))
    report("The front page, for comparison", lambda: cup.client.get("/"))
    app.extensions["store"].close()


if __name__ == "__main__":
    for size in (4, 2):
        repeats(size)
    print(f"With {PLAYERS} players, after {ROUNDS} rounds:")
    for size in (4, 2):
        rules(size)
    with tempfile.TemporaryDirectory() as folder:
        page(Path(folder))
