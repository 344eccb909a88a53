"""A game as it is stored. Old games must always load, so add only optional keys.

Squares are in notation. A place is "row,column", counted from the top left of the kingdom as it
was first read, so that adding a row moves nothing and two phones always mean the same square.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import NotRequired, TypedDict, cast

from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom, Position, Square
from scorer.rules.notation import parse_square
from webapp.context import store
from webapp.refusals import Conflict
from webapp.store import Game

KIND = "kingdomino"
MAX_PLAYERS = 5
COLOURS = (*CASTLE_COLOURS, "brown")  # The fifth castle comes with Age of Giants.


class Picture(TypedDict):
    photo: str
    size: list[int]


class SeenPlace(TypedDict):
    corners: list[list[float]]
    """Clockwise from the top left, as shares of the photo's size."""
    chances: dict[str, float]
    """Likeliest first."""


class Seen(TypedDict):
    """What the camera read. It never changes, so neither does an old game's score."""

    picture: Picture
    grid: list[str]
    places: dict[str, SeenPlace]
    doubts: dict[str, list[str]]
    causes: list[str]


class Edit(TypedDict):
    """One step of a player's, and one step of undo."""

    id: str
    put: NotRequired[dict[str, str]]
    frame: NotRequired[list[int]]
    """The editor's top, left, bottom and right, the last two exclusive."""
    checked: NotRequired[bool]


class Board(TypedDict):
    id: str
    frame: list[int]
    seen: Seen | None
    edits: list[Edit]


class Player(TypedDict):
    id: str
    name: str
    """Empty until renamed."""
    colour: str | None
    board: Board | None
    """`None` while a rematch waits for this player's photo."""


class Rules(TypedDict):
    size: int | None
    middle_kingdom: bool
    harmony: bool
    giants: bool
    quests: list[str]
    """The two quests drawn; an empty string for none."""


class Unread(TypedDict):
    """A photo in which no kingdom was found, kept so that its corners can be marked."""

    picture: Picture
    player: str | None


class Table(TypedDict):
    players: list[Player]
    rules: Rules
    unread: list[Unread]
    earlier: list[str]
    """The Dynasty's games before this one."""
    rematch: str | None


def short_id() -> str:
    return token_hex(4)


def new_table() -> Table:
    rules = Rules(size=None, middle_kingdom=False, harmony=False, giants=False, quests=["", ""])
    return Table(players=[], rules=rules, unread=[], earlier=[], rematch=None)


def table_of(game: Game) -> Table:
    return cast(Table, game.state)


def pictures(table: Table) -> dict[str, Picture]:
    boards = (player["board"] for player in table["players"])
    used = [board["seen"]["picture"] for board in boards if board and board["seen"]]
    return {p["photo"]: p for p in used + [unread["picture"] for unread in table["unread"]]}


@contextmanager
def editing(game_id: str) -> Iterator[Table]:
    """The latest table, saved on leaving. Photos that nothing shows any more are deleted."""
    with store().editing(game_id, KIND) as game:
        yield table_of(game)
        store().keep_photos(game_id, pictures(table_of(game)))


def find_player(table: Table, player_id: str | None) -> Player:
    for player in table["players"]:
        if player["id"] == player_id:
            return player
    raise Conflict


def version(player: Player) -> str:
    """Changes whenever the player's kingdom does."""
    board = player["board"]
    if board is None:
        return "none"
    return board["edits"][-1]["id"] if board["edits"] else board["id"]


def unchanged_player(table: Table, player_id: str | None, seen_version: str | None) -> Player:
    """For a step that would wipe out whatever another phone did to this kingdom meanwhile."""
    player = find_player(table, player_id)
    if version(player) != seen_version:
        raise Conflict
    return player


def place_key(position: Position) -> str:
    return f"{position[0]},{position[1]}"


def parse_place(key: str) -> Position:
    row, col = key.split(",")
    return int(row), int(col)


def notation(square: Square | None) -> str:
    return str(square or ".")


def grid_of(lines: list[str]) -> Kingdom:
    """The inverse of `Kingdom.lines`, which unlike a typed file may hold no square."""
    return Kingdom(tuple(tuple(map(parse_square, line.split())) for line in lines))
