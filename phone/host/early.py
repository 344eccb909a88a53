"""The part of Python's start that static/snapshot.js keeps, so that later launches skip it."""

import gc
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

STARTING_MODULES = Path(__file__).parents[1] / "compiled/modules.txt"
"""The build lists here every module that the app imports as it starts."""


def import_without_numpy() -> None:
    """Import what can be. A snapshot cannot hold NumPy, which is a compiled library."""
    gc.disable()  # Imports leave little garbage. `Host` turns the collector on again.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    for name in STARTING_MODULES.read_text().split():
        with suppress(ImportError):
            import_module(name)
    del sys.modules["numpy"]
