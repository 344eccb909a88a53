import pytest


@pytest.fixture
def send():
    """Call with a game, a route of the expansions and its fields, for the first player's board."""

    def post(game, route, seat=0, **fields):
        return game.act(route, seat, **{"board": game.player(seat).board.id} | fields)

    return post
