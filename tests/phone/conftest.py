"""The built site on a static host, and Chromium as a phone that visits it."""

import shutil

import pytest

from phone.measure.static_host import StaticHost
from phone.site.builder import build_site
from tests.phone.visits import Handset


@pytest.fixture(scope="session")
def site(tmp_path_factory, unavailable):
    if not shutil.which("npm"):
        unavailable("Building the site needs Node.js and npm.")
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture
def host(site):
    host = StaticHost(site)
    yield host
    host.stop()


@pytest.fixture
def handset(browser, host):
    """A script error, a breach of the page's policy or a request to another host fails the test."""
    handset = Handset(browser, host)
    yield handset
    handset.close()
    assert handset.faults == []
