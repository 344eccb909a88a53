"""Launches Chromium as a phone, slows it down and measures its memory. Linux only."""

import os
import shutil
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Page, Playwright

_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
_SLICE_SECONDS = 0.004


class LaunchedPhone:
    def __init__(self, page: Page, profile: Path) -> None:
        self.page = page
        self._profile = profile

    def _processes(self, role: str = "") -> Iterator[Path]:
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                command = (process / "cmdline").read_text()
                if f"--user-data-dir={self._profile}" in command and role in command:
                    yield process

    def busy_milliseconds(self, *, with_page: bool = True) -> float:
        """The processor time of the worker and the page, which a busy machine changes little."""
        threads = (
            thread
            for process in self._processes("--type=renderer")
            for thread in process.glob("task/*")
            if (with_page and thread.name == process.name)
            or "Dedicated" in (thread / "comm").read_text()
        )
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6

    def megabytes(self, kind: str = "RssAnon") -> float:
        """The memory of the process that runs the page and its worker, less the browser's code.

        `RssShmem` gives instead its cache of decoded pictures, which the browser can drop.
        """

        def resident(process: Path) -> float:
            status = dict(line.split(":", 1) for line in (process / "status").open())
            return int(status[kind].split()[0]) * 1024e-6

        return max(map(resident, self._processes("--type=renderer")))

    @contextmanager
    def slowed(self, factor: int) -> Iterator[None]:
        """Pauses the whole browser in turns. Its own throttle leaves workers at full speed."""
        group = os.getpgid(int(next(self._processes()).name))
        done = threading.Event()

        def pause_in_turns() -> None:
            while factor > 1 and not done.wait(_SLICE_SECONDS):
                os.killpg(group, signal.SIGSTOP)
                time.sleep(_SLICE_SECONDS * (factor - 1))
                os.killpg(group, signal.SIGCONT)

        if group == os.getpgrp():
            raise RuntimeError("The browser has no process group of its own.")
        pauser = threading.Thread(target=pause_in_turns)
        pauser.start()
        try:
            yield
        finally:
            done.set()
            pauser.join()


@contextmanager
def launched(
    playwright: Playwright, profile: Path, slowdown: int = 1, flags: Sequence[str] = ()
) -> Iterator[LaunchedPhone]:
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
        args=[*_FLAGS, *flags],
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
        locale="en-GB",
        reduced_motion="reduce",  # The count to the winner is no part of the wait.
    )
    context.set_default_timeout(300_000)
    phone = LaunchedPhone(context.pages[0], profile)
    time.sleep(2)  # A phone's browser is not busy with its own start.
    try:
        with phone.slowed(slowdown):
            yield phone
    finally:
        context.close()
