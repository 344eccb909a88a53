"""Past games, a person's page, the CSV and the solitaire's page, with thousands of games.

    python -m tests.webapp.history_benchmark [--games 1000 10000] [--baseline FOLDER]

The games are in database version 1, so the server migrates them as it starts. Of ten,
six are four-player games from photos, three are solitaires and one is of sheep. The person plays
in all six. FOLDER holds another release, which gets the smallest count and may lack that page.
Exits with 1 if a page lacks its games. Unix only.
"""

import argparse
import json
import os
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.webapp.running_server import RunningServer
from webapp.storage.summaries import person_named

VERSION_1 = Path(__file__).parent / "storage/version-1.sqlite3"
BROWSER = "b" * 22
PERSON = f"/people/{person_named('Player 1')}"
PAGES = {
    "/history": b"Player 11",
    PERSON: b"Head to head",
    "/history.csv": b"game0000",
    "/solitaire": b"best: 147",
}
REPEATS = 5


def write_games(path, count):
    shutil.copy(VERSION_1, path)
    with closing(sqlite3.connect(path)) as database, database:
        rows = database.execute("SELECT kind, state FROM games ORDER BY length(state)").fetchall()
        largest = {kind: json.loads(state) for kind, state in rows}
        finished = next(s for k, s in rows if k == "solitaire" and len(json.loads(s)["eras"]) == 4)
        solitaires = [json.loads(finished), largest["solitaire"]]
        player = max(largest["kingdomino"]["players"], key=lambda one: len(json.dumps(one)))
        database.executescript("PRAGMA foreign_keys = ON; DELETE FROM games")
        for number in range(count):
            kind = (["kingdomino"] * 6 + ["solitaire"] * 3 + ["sheep"])[number % 10]
            state = solitaires[number % 2] if kind == "solitaire" else largest[kind]
            if kind == "kingdomino":
                names = ["Player 1", *(f"Player {2 + (number + seat) % 10}" for seat in range(3))]
                players = [player | {"id": name, "name": name} for name in names]
                state = state | {"players": players, "earlier": [], "rematch": None}
            game_id = f"game{number:018}"
            created = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=number)
            row = game_id, kind, created.isoformat(), json.dumps(state, separators=(",", ":"))
            database.execute("INSERT INTO games VALUES (?, ?, ?, 1, ?)", row)
            database.execute("INSERT INTO visits VALUES (?, ?)", (BROWSER, game_id))


def measure(count, launcher=(), repeats=REPEATS):
    """The start's seconds, each page's first and median seconds, and the server's peak bytes."""
    with tempfile.TemporaryDirectory() as data:
        write_games(Path(data, "games.sqlite3"), count)
        began = time.perf_counter()
        server = RunningServer(data, launcher)
        start, times = time.perf_counter() - began, {path: [] for path in PAGES}
        try:
            server.request("/")  # As a player would, on the way.
            for path, expected in list(PAGES.items()) * repeats:
                began = time.perf_counter()
                body = server.request(path, headers={"Cookie": f"kingdomino_browser={BROWSER}"})[2]
                times[path].append(time.perf_counter() - began)
                if expected not in body and not (launcher and path == PERSON):
                    sys.exit(f"{path} lacks {expected.decode()!r}.")
        finally:
            server.process.kill()
            peak = os.wait4(server.process.pid, 0)[2].ru_maxrss
    pages = [f"{taken[0]:.3f} / {statistics.median(taken):.3f}" for taken in times.values()]
    return [
        f"{start:.1f}",
        *pages,
        f"{peak / (1e6 if sys.platform == 'darwin' else 1e6 / 1024):.0f}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--baseline", type=Path, metavar="FOLDER")
    options = parser.parse_args()

    def show(*cells):
        print("".join(f"{cell:>16}" for cell in cells), flush=True)

    print("Seconds; for pages, the first request / the median.")
    show("", "Games", "First start", *(path[:15] for path in PAGES), "Peak MB")
    if options.baseline:
        # The safe path leaves out this folder. An older release may leave telemetry on.
        settings = f"PYTHONPATH={options.baseline}", "PYTHONSAFEPATH=1", "ORT_DISABLE_TELEMETRY=1"
        least = min(options.games)
        show("Baseline", least, *measure(least, ["env", *settings], repeats=2))
    for count in options.games:
        show("This release", count, *measure(count))


if __name__ == "__main__":
    main()
