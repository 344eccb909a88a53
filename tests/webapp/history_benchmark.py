"""Pages, renaming, merging, a backup and a restore, with thousands of stored games.

    python -m tests.webapp.history_benchmark [--games 10000] [--baseline FOLDER]

Of ten games, six are four-player games from photos, three are solitaires and one is of sheep.
The person plays in five. No photo is stored. Times are the app's CPU time, without a network.
FOLDER holds another checkout, which is timed on the same games. Exits with 1 if an answer lacks
its games.
"""

import argparse
import io
import json
import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from webapp.app import create_app

VERSION_1 = Path(__file__).parent / "storage/version-1.sqlite3"
BROWSER = "b" * 22
PATTERN = 10
REPEATS = 5


def game_row(number):
    created = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=number)
    return f"game{number:018}", created.isoformat()


def names_in(number):
    return ["Ana" if number < 5 else "Anna", *(f"Rival {number + seat}" for seat in range(3))]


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
                players = [
                    player | {"id": name, "name": name, "board": player["board"] | {"id": name}}
                    for name in names_in(number)
                ]
                state = state | {"players": players, "earlier": [], "rematch": None, "unread": []}
            game_id, created = game_row(number)
            row = game_id, kind, created, json.dumps(state, separators=(",", ":"))
            database.execute("INSERT INTO games VALUES (?, ?, ?, 1, ?)", row)
            database.execute("INSERT INTO visits VALUES (?, ?)", (BROWSER, game_id))


def repeat_pattern(path, count):
    """Copy the ten games with their results, since scoring each would take minutes."""
    with closing(sqlite3.connect(path)) as database, database:
        for table in ("games", "visits", "results", "ancestry", "appearances"):
            key = "id" if table == "games" else "game"
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            changed = {key: ":id", "created": ":time", "played": ":time"}
            values = ", ".join(changed.get(column, column) for column in columns)
            copy = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = :original"
            for number in range(PATTERN, count) if columns else ():
                (game_id, created), (original, _) = game_row(number), game_row(number % PATTERN)
                database.execute(copy, {"id": game_id, "time": created, "original": original})


@contextmanager
def browser_of(folder):
    app = create_app(folder)
    with closing(app.extensions["store"]):
        client = app.test_client()
        client.set_cookie("kingdomino_browser", BROWSER)
        client.get("/")  # As a player would, on the way.
        yield client


def timed(title, request, expected, repeats=1):
    """Print the first request's milliseconds, and the median. Returns the answer."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        body = request().data
        times.append(1000 * (time.process_time() - began))
        if expected.encode() not in body:
            sys.exit(f"{title}: the answer lacks {expected!r}.")
    median = f"{statistics.median(times):10.0f}" * (repeats > 1)
    print(f"{title:<12}{times[0]:10.0f}{median}", flush=True)
    return body


def measure(folder, count):
    write_pattern(folder / "games.sqlite3")
    with browser_of(folder) as client:
        repeat_pattern(folder / "games.sqlite3", count)
        history = timed("Past games", lambda: client.get("/history"), "Rival 5", REPEATS).decode()
        links = re.findall(r'href="(/people/\w+).*?<bdi>(.*?)<', history, re.DOTALL)
        ana, anna = (next(link for link, name in links if name == one) for one in ("Ana", "Anna"))
        timed("A person", lambda: client.get(ana), "Head to head", REPEATS)
        timed("Solitaire", lambda: client.get("/solitaire"), "best: 147", REPEATS)
        timed("CSV", lambda: client.get("/history.csv"), "game0000")
        backup = timed("Back up", lambda: client.get("/backup"), "manifest.json")
        timed("Rename", lambda: client.post(f"{ana}/name", data={"name": "Anita"}), "/people/")
        other = {"other": ana.rpartition("/")[2]}
        timed("Merge", lambda: client.post(f"{anna}/merge", data=other), "/people/")
        if client.get("/history.csv").text.count('"Anna"') != count * 6 // PATTERN:
            sys.exit("The merge missed some games.")
    (folder / "games.sqlite3").unlink()
    with browser_of(folder / "new") as client:
        form = {"backup": (io.BytesIO(backup), "games.backup")}
        timed("Restore", lambda: client.post("/restore", data=form), "/history")
        if f"{count} games were restored" not in client.get("/history").text:
            sys.exit("The restore missed some games.")
    print(f"The backup has {len(backup) / 1e6:.0f} MB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=10000, help="a multiple of ten")
    parser.add_argument("--baseline", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    print(f"{Path(sys.modules['webapp'].__file__).parents[1]}: milliseconds, first and median")
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), options.games)
    if options.baseline:
        # An older checkout may leave telemetry on.
        settings = {"PYTHONPATH": str(options.baseline), "ORT_DISABLE_TELEMETRY": "1"}
        command = [sys.executable, "-P", __file__, f"--games={options.games}"]
        sys.exit(subprocess.call(command, env=os.environ | settings))


if __name__ == "__main__":
    main()
