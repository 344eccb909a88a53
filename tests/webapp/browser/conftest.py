import re
from contextlib import contextmanager

import pytest
from PIL import Image

from tests.photo_forms import saved


@pytest.fixture
def table_photos(shared_data):
    return shared_data / "photos" / "table"


@pytest.fixture
def bare_table(tmp_path):
    path = tmp_path / "bare.jpg"
    path.write_bytes(saved(Image.new("RGB", (1200, 900), "tan")))
    return path


@pytest.fixture(params=["late", "dropped", "stalled"])
def trouble(request, network):
    """For `with trouble():`, around taps that must all count whatever befalls their replies."""

    @contextmanager
    def befall():
        network.delay = 0.5 if request.param == "late" else 0
        if request.param == "dropped":
            network.lose_reply("POST", times=2)
            network.lose_reply("GET", "/g/", times=2)
        elif request.param == "stalled":
            network.stall("POST")
            network.stall("GET", "?")
        yield
        if request.param == "stalled":
            network.mend()

    return befall


@pytest.fixture
def at(phone, network):
    """Call with a game's id for a new phone on its page, through the `network`."""

    def open_game(game_id, **settings):
        page = phone(through=network, **settings)
        page.goto(f"/g/{game_id}")
        return page

    return open_game


@pytest.fixture
def start(client):
    """Call with the route that starts a game, for its id. The server shares the client's store."""
    return lambda route, **form: re.split("[/?#]", client.post(route, data=form).location)[2]
