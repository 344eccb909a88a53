"""The part of Python's start that static/snapshot.js keeps, so that later launches skip it."""

import gc
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

STARTING_MODULES = Path(__file__).parents[1] / "compiled/modules.txt"
"""The build lists here every module that the app imports as it starts."""
_COMPILED_LIBRARIES = ("numpy", "msgspec")


def import_pure_python() -> None:
    """Import what can be. A snapshot cannot hold a compiled library."""
    gc.disable()  # Imports leave little garbage. `Host` turns the collector on again.
    sys.modules.update(dict.fromkeys(_COMPILED_LIBRARIES))  # type: ignore[arg-type]
    for name in STARTING_MODULES.read_text().split():
        with suppress(ImportError):
            import_module(name)
    for name in _COMPILED_LIBRARIES:
        del sys.modules[name]
