"""Real photos in other colours, read by the real networks, and entered through the app's forms."""

import io
import re

import pytest

from scorer.table.boards import layout_of
from scorer.table.places import notation, place_key
from scorer.table.standings import standings_of
from tests.teaching.recolouring import recoloured_game
from tests.webapp.playing import KingdominoGame, files


class PhotographedGame(KingdominoGame):
    def __init__(self, client, paths=(), game_id=None):
        self.client, self.id = client, game_id
        client.get(f"/g/{game_id}" if game_id else "/")
        if paths:
            self.send(paths)

    def send(self, paths, **fields):
        route = f"/kingdomino/{self.id}/photos" if self.id else "/kingdomino/photos"
        form = {"photo": files(*(path.read_bytes() for path in paths)), **fields}
        self.id = re.split("[/?#]", self.client.post(route, data=form).location)[2]

    def type_in(self, grids):
        for seat, grid in enumerate(grids):
            assert self.act("typed", seat, grid="\n".join(map(" ".join, grid))).status_code == 303
            if layout_of(self.player(seat).board).is_unfinished:
                self.act("accept", seat)

    def name_square(self, seat, place, token):
        was = notation(layout_of(self.player(seat).board).squares.get(place))
        return self.mend(place_key(place), was, token, seat)

    def learn(self):
        return self.client.post(f"/boxes/learn/{self.id}")

    @property
    def entries(self):
        standings = standings_of(self.state)
        return [standings.entry_of(seat.id) for seat in self.state.seats]

    @property
    def marks(self):
        return {view.box for board in self.state.boards for view in board.views}


def boxes_in(client):
    return re.findall(r'id="box-(.*?)"', client.get("/boxes/").text)


def open_file(client, data, name="Ann’s.box"):
    client.get("/boxes/")
    return client.post("/boxes/open", data={"box": (io.BytesIO(data), name)}, follow_redirects=True)


@pytest.fixture(scope="session")
def games(shared_data, tmp_path_factory):
    """One game, the same again with its castles standing, and another."""
    photos = shared_data / "photos"
    found = (
        recoloured_game(photos, n, tmp_path_factory.mktemp("game"), (1, 2, 0))
        for n in ("01", "05", "17")
    )
    return [tuple(zip(*one, strict=True)) for one in found]


@pytest.fixture
def entered(client, games):
    paths, grids = games[0]
    game = PhotographedGame(client, paths)
    assert len(game.state.seats) == 4  # Their readings are alike, since none says anything.
    game.post("trace")
    game.type_in(grids)
    return game
