import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from scorer.cli.batch import run_batch

pytestmark = pytest.mark.slow

posix_only = pytest.mark.skipif(os.name == "nt", reason="Needs process groups and signals.")


def doubled(item):
    if item == "raise":
        raise RuntimeError("no good")
    if item == "die":
        os._exit(9)
    return item * 2


def failure(item, reason):
    return f"{item}: {reason}"


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_exception_costs_only_its_own_item(jobs):
    with run_batch(doubled, [1, "raise", *range(20)], jobs, failure) as answers:
        assert list(answers) == [2, "raise: RuntimeError: no good", *range(0, 40, 2)]


def test_a_worker_that_dies_costs_only_its_own_item():
    with run_batch(doubled, [1, "die", 3], 2, failure) as answers:
        assert list(answers) == [2, "die: it stopped the process that was reading it", 6]


@contextmanager
def long_batch(samples, *flags):
    """A batch far longer than a pipe holds, once its first line is out."""
    command = [sys.executable, "-m", "scorer", "score", *["full.txt"] * 3000, *flags]
    with subprocess.Popen(
        command,
        cwd=samples / "typed",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as batch:
        try:
            assert batch.stdout.readline()
            yield batch
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(batch.pid, signal.SIGKILL)


# Workers hold stderr open, so reaching its end shows that none is left.
@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_whole_lines_and_leaves_no_workers(samples, jobs):
    with long_batch(samples, "--format", "json", "--jobs", jobs) as batch:
        os.killpg(batch.pid, signal.SIGINT)
        output, messages = batch.communicate(timeout=120)
    assert (batch.returncode, messages.strip()) == (130, b"")
    totals = [json.loads(line)["kingdoms"][0]["total"] for line in output.splitlines()]
    assert set(totals) <= {37}
    assert len(totals) < 2999


@posix_only
def test_workers_end_when_the_batch_is_killed(samples):
    with long_batch(samples, "--format", "json", "--jobs", "2") as batch:
        batch.kill()
        batch.communicate(timeout=120)
    assert batch.returncode == -signal.SIGKILL


@posix_only
@pytest.mark.parametrize(("output", "jobs"), [("text", "1"), ("csv", "1"), ("json", "2")])
def test_a_closed_pipe_is_quiet(samples, output, jobs):
    with long_batch(samples, "--format", output, "--jobs", jobs) as batch:
        batch.stdout.close()
        assert batch.stderr.read() == b""


@posix_only
def test_a_terminal_gets_a_progress_bar_and_the_results_stay_clean(samples):
    terminal, its_input = os.openpty()
    command = [sys.executable, "-m", "scorer", "score", samples / "game", "--format", "json"]
    environment = os.environ | {"TERM": "xterm"}
    output = subprocess.check_output(command, stderr=its_input, env=environment)
    shown = os.read(terminal, 65536)
    os.close(terminal)
    os.close(its_input)
    assert b"2/3" in shown
    assert [json.loads(line)["kingdoms"][0]["total"] for line in output.splitlines()] == [
        16,
        29,
        29,
    ]
