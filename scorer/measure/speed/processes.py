"""The time and the peak memory of a command in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SCORE = ("-m", "scorer", "score", "--format", "json")

# A child's peak memory starts from its parent's, so a small process stands in between.
_WATCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True, errors="replace")
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
peak *= 1 if sys.platform == "darwin" else 1024
print(json.dumps([seconds, peak / 1e6, done.stdout, done.returncode, done.stderr[-500:]]))
"""


class BenchmarkError(RuntimeError):
    pass


class FinishedProcess(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run_python(*arguments: str | Path, packages: Path | None = None) -> FinishedProcess:
    """`packages` is a folder whose packages take the place of the installed ones."""
    # Another checkout may leave onnxruntime's telemetry on.
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    if packages:
        environment["PYTHONPATH"] = str(packages)
    watcher = [sys.executable, "-c", _WATCHER, sys.executable, *map(str, arguments)]
    answer = subprocess.check_output(watcher, cwd=packages, env=environment)
    seconds, megabytes, output, status, messages = json.loads(answer)
    if status:
        raise BenchmarkError(f"Every photo must be scored, but a run ended with: {messages}")
    return FinishedProcess(seconds, megabytes, output)
