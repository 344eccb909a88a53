"""Clients send labelled photos to a server that this starts on loopback.

    python -m tests.webapp.load_benchmark samples/pictures.jsonl [--clients 8] [--photos 200]

A client that is told "busy" waits as asked and sends again. Exits with 1 unless all are right.
"""

import argparse
import json
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from tests.webapp.running_server import RunningServer


def ask(server, photo):
    """The kingdoms, the seconds until they came, and how often the server was busy."""
    start, busy = time.perf_counter(), 0
    while True:
        with photo.open("rb") as file:
            status, headers, body = server.request("/api/score", photo=file)
        if status != 503:
            return json.loads(body)["kingdoms"], time.perf_counter() - start, busy
        busy += 1
        time.sleep(int(headers["Retry-After"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("truth", type=Path, help="labelled photos, as for `kingdomino evaluate`")
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--photos", type=int, default=200)
    options = parser.parse_args()
    right = {
        options.truth.parent / line["photo"]: sorted(one["score"] for one in line["kingdoms"])
        for line in map(json.loads, options.truth.read_text(encoding="utf-8").splitlines())
    }
    photos = list(islice(cycle(right), options.photos))

    with tempfile.TemporaryDirectory() as data, ThreadPoolExecutor(options.clients) as clients:
        server = RunningServer(data)
        start = time.perf_counter()
        try:
            answers, waits, busy = zip(*clients.map(lambda p: ask(server, p), photos), strict=True)
            seconds = time.perf_counter() - start
            # Tells a photo that is misread anyway from an answer that the crowd changed.
            alone = {photo: ask(server, photo)[0] for photo in set(photos)}
        finally:
            server.kill()

    pairs = list(zip(photos, answers, strict=True))
    wrong = Counter(p.name for p, got in pairs if sorted(k["total"] for k in got) != right[p])
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    peak_bytes = peak if sys.platform == "darwin" else peak * 1024
    print(f"Right answers  {len(photos) - wrong.total()} of {len(photos)}")
    print(f"Same as alone  {sum(got == alone[p] for p, got in pairs)} of {len(photos)}")
    print(f"Told busy      {sum(busy)} times, with {options.clients} clients")
    print(f"Time           {seconds:.1f} s; median wait {statistics.median(waits):.2f} s")
    print(f"Server's peak  {peak_bytes / 1e6:.0f} MB")
    for name, count in wrong.items():
        print(f"Wrong          {name}, {count} times")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
