"""The programs that the build runs."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
_OLDEST_NODE = 18


class CannotBuild(Exception):
    """The site cannot be built. The message says why, and what to do."""


def node_program(name: str) -> str:
    """Find the program `node` or `npm`, and check that Node.js is recent enough."""
    node, program = shutil.which("node"), shutil.which(name)
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0"
    if not program or int(version.lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise CannotBuild(
            f"Building the site needs Node.js {_OLDEST_NODE} or newer, with npm. "
            "Install it from nodejs.org."
        )
    return program


def run(failure: str, *command: str | Path, folder: Path | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CannotBuild(f"{done.stdout}{done.stderr}\n{failure}".strip())


def run_on_pyodide(pyodide: Path, script: str, **folders: Path) -> None:
    """Run a script from on_pyodide/. It sees each of `folders` at /NAME."""
    mounts = [f"{name}={folder}" for name, folder in folders.items()]
    command = [HERE / "pyodide.mjs", pyodide, HERE / "on_pyodide" / script]
    run(f"{script} failed on Pyodide.", node_program("node"), *command, *mounts)
