"""Fixtures for the whole suite."""

import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.browsers import browser, check_screen  # noqa: F401 - fixtures

ROOT = Path(__file__).resolve().parents[1]

# A suite started in the background ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def unavailable():
    """Call with a reason to skip a test that lacks something. CI has everything, so it fails."""

    def stop(reason):
        if os.environ.get("CI", "").lower() == "true":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)

    return stop


@pytest.fixture(scope="session")
def shared_data(unavailable):
    """The folder of real photos and domino scans, which the project may not redistribute."""
    folder = Path(os.environ.get("KINGDOMINO_DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "photos").is_dir():
        unavailable(f"The real photos are not in {folder}; set KINGDOMINO_DATA to their folder.")
    return folder


@pytest.fixture(scope="session")
def assets(shared_data, unavailable):
    """The pictures that tables are traced with, of the part that training holds out."""
    try:
        import models.render.mitsuba_variant  # noqa: F401
    except ImportError as error:
        unavailable(f"Tracing needs Mitsuba and the LLVM library (Debian's libllvm19): {error}")
    from models.pictures.assets import load_assets

    return load_assets(shared_data, held_out=True)


@pytest.fixture(scope="session")
def samples():
    return ROOT / "samples"
