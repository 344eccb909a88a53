"""Replaces each module in the mounted folders by its bytecode, so that a phone compiles nothing."""

import os
import py_compile
from pathlib import Path

if __name__ == "__main__":
    for folder in os.environ["PYTHONPATH"].split(":"):
        for source in sorted(Path(folder).rglob("*.py")):
            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(str(source), f"{source}c", doraise=True, invalidation_mode=mode)
            source.unlink()
