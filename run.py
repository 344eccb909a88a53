"""Run the project from a fresh clone. The first run makes `.venv` and installs into it.

python run.py serve          start the page
python run.py test [ARGS]    run the tests on every core, passing ARGS to pytest
python run.py test --quick   run those that are not marked slow
python run.py check          check the style, the format, the types and the import contracts
python run.py site OUT       build the app for a phone alone, as a folder of static files
python run.py COMMAND ...    run any other `kingdomino` command, such as score
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / ("python.exe" if os.name == "nt" else "python"))
CHECKS = (
    (PYTHON, "-m", "ruff", "check", "."),
    (PYTHON, "-m", "ruff", "format", "--check", "."),
    (PYTHON, "-m", "mypy"),
    (str(TOOLS / "lint-imports"), "--no-cache"),
)


def install(*, with_tools: bool) -> None:
    """Install the project, unless that was done for this folder and this pyproject.toml."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    fingerprint = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / "installed"
    installed = stamp.read_text() if stamp.exists() and Path(PYTHON).exists() else ""
    target = ".[dev]" if with_tools else "."
    if installed in (f"{fingerprint} {target}", f"{fingerprint} .[dev]"):
        return
    print("Installing into .venv. This happens once, and takes a minute.", file=sys.stderr)
    # An environment whose installation never finished may belong to a Python that cannot work.
    if not installed and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make .venv. On Debian and Ubuntu, install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-cache-dir", "--prefer-binary"]  # The cache would lie in the home folder.
    if subprocess.call([*pip, "-e", target], cwd=ROOT, stdout=sys.stderr):
        stamp.unlink(missing_ok=True)
        sys.exit(
            f"The installation failed with Python {platform.python_version()}. If pip found no "
            "matching version of a package above, such as onnxruntime, run this with an older "
            "Python, such as 3.13. Otherwise check the connection to the internet."
        )
    stamp.write_text(f"{fingerprint} {target}")


def hand_over(*arguments: str) -> int:
    """Become the environment's Python, so that signals reach the command itself."""
    command = [PYTHON, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return child.wait()


def pytest_arguments(given: list[str]) -> list[str]:
    """Spread the tests over four cores at most, since more browsers only slow each other."""
    quick = ["-m", "not slow"] if "--quick" in given else []
    others = [argument for argument in given if argument != "--quick"]
    return ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal", *quick, *others]


def main(arguments: list[str]) -> int:
    if not arguments:
        print(__doc__, file=sys.stderr)
        return 2
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        needed = "Python {}.{} to {}.{} is needed".format(*OLDEST_PYTHON, *NEWEST_PYTHON)
        sys.exit(f"{needed}; this is {platform.python_version()}. Try: python3.13 run.py")
    install(with_tools=arguments[0] in ("test", "check"))
    if arguments[0] == "check":
        return max(abs(subprocess.call(check, cwd=ROOT)) for check in CHECKS)
    if arguments[0] == "test":
        os.chdir(ROOT)
        return hand_over("-m", "pytest", *pytest_arguments(arguments[1:]))
    if arguments[0] == "site":
        os.environ["PYTHONPATH"] = str(ROOT)  # `phone` is not installed with the scorer.
        return hand_over("-P", "-m", "phone.site", *arguments[1:])
    return hand_over("-P", "-m", "scorer", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
