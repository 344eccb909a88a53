"""Running one job on many inputs. Answers come in order, and memory does not grow with them."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeVar

from scorer.cli.messages import ignore_decoder_warnings
from scorer.common.files import is_typed

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Starting a worker takes about as long as reading this many photos.
_PHOTOS_PER_WORKER = 24
_MAX_AUTOMATIC_JOBS = 8


def automatic_jobs(files: Sequence[str]) -> int:
    photos = sum(not is_typed(file) for file in files)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(min(cores or 1, photos // _PHOTOS_PER_WORKER, _MAX_AUTOMATIC_JOBS), 1)


@contextmanager
def run_batch(
    job: Callable[[Item], Answer],
    items: Sequence[Item],
    jobs: int,
    on_failure: Callable[[Item, str], Answer],
) -> Iterator[Iterator[Answer]]:
    """The job's answers in input order, under a progress bar.

    An item whose job raises, or kills its worker, gets the answer of `on_failure`.
    """
    jobs = min(jobs, len(items))
    if jobs > 1:
        answers = _in_workers(job, items, jobs, on_failure)
    else:
        answers = (_attempt(job, item, on_failure) for item in items)
    with closing(answers), closing(_with_progress(answers, len(items))) as shown:
        yield shown


def _attempt(
    job: Callable[[Item], Answer], item: Item, on_failure: Callable[[Item, str], Answer]
) -> Answer:
    try:
        return job(item)
    except Exception as error:  # One input must never cost the rest of a batch.
        return on_failure(item, f"{type(error).__name__}: {error}".strip())


def _in_workers(
    job: Callable[[Item], Answer],
    items: Sequence[Item],
    jobs: int,
    on_failure: Callable[[Item, str], Answer],
) -> Generator[Answer, None, None]:
    from concurrent.futures import BrokenExecutor

    def answers(start: int, stop: int, workers: int) -> Generator[Answer, None, None]:
        with _pool(workers) as pool:
            waiting: deque[Future[Answer]] = deque()
            for index in range(start, stop):
                with _interrupt_held():
                    waiting.append(pool.submit(_attempt, job, items[index], on_failure))
                if len(waiting) > 3 * workers:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    done = 0
    alone = False
    while done < len(items):
        # After a worker dies, the next item runs alone, to tell whether it was the cause.
        stop, workers = (done + 1, 1) if alone else (len(items), jobs)
        try:
            with closing(answers(done, stop, workers)) as stretch:
                for answer in stretch:
                    done += 1
                    yield answer
            alone = False
        except BrokenExecutor:
            if alone:
                yield on_failure(items[done], "it stopped the process that was reading it")
                done += 1
            alone = not alone


@contextmanager
def _pool(workers: int) -> "Iterator[ProcessPoolExecutor]":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forking is unsafe once OpenCV or onnxruntime has started threads.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        # At most a few photos are under way, so waiting for them is brief.
        with _interrupt_held():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Delay Ctrl-C. A worker started meanwhile inherits this, and so never prints a traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    ignore_decoder_warnings()

    from scorer.vision.backends.networks import use_threads

    use_threads(1)


def _exit_with_parent() -> None:
    """End this worker when the command is killed, which would otherwise leave it waiting."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _with_progress(answers: Iterator[Answer], total: int) -> Generator[Answer, None, None]:
    if total < 2 or not sys.stderr.isatty():
        yield from answers
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as progress:
        task = progress.add_task("Scoring", total=total)
        for answer in answers:
            # The bar steps aside while a result is printed.
            progress.stop()
            yield answer
            progress.advance(task)
            progress.start()
