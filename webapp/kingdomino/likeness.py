"""Whether two grids are one kingdom, where there are no two photos to compare."""

from collections.abc import Iterator

from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import same_kingdom
from webapp.kingdomino.boards import layout_of, read_squares
from webapp.kingdomino.stored import StoredPlayer

# Two real kingdoms of this many squares never agree on this share of them.
_TWIN_SQUARES = 9
_TWIN_SHARE = 0.8


def look_alike(one: Kingdom, other: Kingdom) -> bool:
    """Whether these may be two photos of one kingdom, with a square or two misread."""
    squares = set(one.trimmed().squares())
    most = max(len(squares), len(list(other.squares())))
    return most >= _TWIN_SQUARES and any(
        len(squares & set(turn.squares())) >= _TWIN_SHARE * most for turn in _turns(other.trimmed())
    )


def holds(player: StoredPlayer, kingdom: Kingdom, colour: str | None) -> bool:
    """Whether the player has this very kingdom, as it was read or as it was mended."""
    # A game's first dominoes can be the same in two kingdoms, and only the castles differ.
    telling = len(list(kingdom.squares())) >= _TWIN_SQUARES or player["colour"] == colour
    return telling and any(same_kingdom(kingdom, held) for held in _grids(player))


def holds_its_like(player: StoredPlayer, kingdom: Kingdom) -> bool:
    return any(look_alike(kingdom, held) for held in _grids(player))


def _grids(player: StoredPlayer) -> list[Kingdom]:
    board = player["board"]
    grids = (read_squares(board), layout_of(board).faces) if board else ()
    return [Kingdom.from_squares(squares) for squares in grids if squares]


def _turns(kingdom: Kingdom) -> Iterator[Kingdom]:
    for _turn in range(4):
        kingdom = kingdom.turned()
        yield kingdom
