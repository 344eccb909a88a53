"""Past games, a person's page, the CSV and the solitaire's page, with thousands of stored games.

    python -m tests.webapp.history_benchmark [--games 1000 10000] [--baseline FOLDER]

Of ten games, six are four-player games from photos, three are solitaires and one is of sheep.
The person plays in all six. Times are the app's CPU time, without a network. FOLDER holds another
checkout, which is timed on the same games. Exits with 1 if a page lacks its games.
"""

import argparse
import hashlib
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from webapp.app import create_app

VERSION_1 = Path(__file__).parent / "storage/version-1.sqlite3"
BROWSER = "b" * 22
PERSON = f"/people/{hashlib.sha256(b'ana').hexdigest()[:16]}"
PAGES = {
    "Past games": ("/history", b"Rival 5"),
    "A person": (PERSON, b"Head to head"),
    "CSV": ("/history.csv", b"game0000"),
    "Solitaire": ("/solitaire", b"best: 147"),
}
PATTERN = 10
REPEATS = 5


def game_row(number):
    created = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=number)
    return f"game{number:018}", created.isoformat()


def write_pattern(path):
    """Ten games in database version 1, which every checkout can open."""
    shutil.copy(VERSION_1, path)
    with closing(sqlite3.connect(path)) as database, database:
        rows = database.execute("SELECT kind, state FROM games ORDER BY length(state)").fetchall()
        largest = {kind: json.loads(state) for kind, state in rows}
        finished = next(s for k, s in rows if k == "solitaire" and len(json.loads(s)["eras"]) == 4)
        solitaires = [json.loads(finished), largest["solitaire"]]
        player = max(largest["kingdomino"]["players"], key=lambda one: len(json.dumps(one)))
        # Four copies of one kingdom are twins, and have no winner, until they are confirmed.
        player["board"]["edits"].append({"id": "confirmed", "checked": True})
        database.executescript("PRAGMA foreign_keys = ON; DELETE FROM games")
        for number in range(PATTERN):
            kind = (["kingdomino"] * 6 + ["solitaire"] * 3 + ["sheep"])[number]
            state = solitaires[number % 2] if kind == "solitaire" else largest[kind]
            if kind == "kingdomino":
                names = ["Ana", *(f"Rival {number + seat}" for seat in range(3))]
                players = [player | {"id": name, "name": name} for name in names]
                state = state | {"players": players, "earlier": [], "rematch": None, "unread": []}
            game_id, created = game_row(number)
            row = game_id, kind, created, json.dumps(state, separators=(",", ":"))
            database.execute("INSERT INTO games VALUES (?, ?, ?, 1, ?)", row)
            database.execute("INSERT INTO visits VALUES (?, ?)", (BROWSER, game_id))


def repeat_pattern(path, count):
    """Copy the ten games with their results, since scoring each would take minutes."""
    with closing(sqlite3.connect(path)) as database, database:
        for table, key in (("games", "id"), ("visits", "game"), ("results", "game")):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            changed = {key: ":id", "created": ":time", "played": ":time"}
            values = ", ".join(changed.get(column, column) for column in columns)
            copy = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = :original"
            for number in range(PATTERN, count):
                (game_id, created), (original, _) = game_row(number), game_row(number % PATTERN)
                database.execute(copy, {"id": game_id, "time": created, "original": original})


def measure(count):
    """For each page, the first request's and the median milliseconds."""
    with tempfile.TemporaryDirectory() as data:
        write_pattern(Path(data, "games.sqlite3"))
        app = create_app(Path(data))
        with closing(app.extensions["store"]):
            repeat_pattern(Path(data, "games.sqlite3"), count)
            client = app.test_client()
            client.set_cookie("kingdomino_browser", BROWSER)
            client.get("/")  # As a player would, on the way.
            return [time_page(client, *page) for page in PAGES.values()]


def time_page(client, path, expected):
    if path == PERSON and "people" not in client.application.blueprints:
        return "-"
    times = []
    for _ in range(1 if path.endswith(".csv") else REPEATS):
        began = time.process_time()
        body = client.get(path).data
        times.append(1000 * (time.process_time() - began))
        if expected not in body:
            sys.exit(f"{path} lacks {expected.decode()!r}.")
    return f"{times[0]:.0f} / {statistics.median(times):.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--baseline", type=Path, metavar="FOLDER")
    options = parser.parse_args()

    def show(*cells):
        print("".join(f"{cell:>14}" for cell in cells), flush=True)

    print(f"{Path(sys.modules['webapp'].__file__).parents[1]}: milliseconds, first / median")
    show("Games", *PAGES)
    for count in options.games:
        show(count, *measure(count))
    if options.baseline:
        # An older checkout may leave telemetry on.
        settings = {"PYTHONPATH": str(options.baseline), "ORT_DISABLE_TELEMETRY": "1"}
        command = [sys.executable, "-P", __file__, "--games", *map(str, options.games)]
        sys.exit(subprocess.call(command, env=os.environ | settings))


if __name__ == "__main__":
    main()
