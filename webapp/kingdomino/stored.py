"""A game as it is stored. Old games must always load, so add only optional keys.

Squares are in notation. A place is "row,column", counted from the top left of the kingdom as it
was first read, so that adding a row moves nothing and two phones always mean the same square.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NotRequired, TypedDict, cast

from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.rules.options import Options
from webapp.games.stored import StoredPhoto, StoredPlace
from webapp.handling.context import store
from webapp.handling.refusals import Conflict
from webapp.storage.store import Game

KIND = "kingdomino"
FORMAT = 2
MAX_PLAYERS = 5
COLOURS = (*CASTLE_COLOURS, "brown")  # The fifth castle comes with Age of Giants.


class StoredReading(TypedDict):
    """What the camera read, as the box settled it. Opening a game never settles it again."""

    picture: StoredPhoto
    grid: list[str]
    places: dict[str, StoredPlace]
    doubts: dict[str, list[str]]
    causes: list[str]
    evidence: NotRequired[dict[str, Any]]
    """The `Reading`, to settle again when another photo comes. The first release kept none."""
    anchor: NotRequired[list[int]]
    """Where the place "0,0" lies in the evidence's grid."""
    covered: NotRequired[list[str]]
    """The places on which something seems to lie, likeliest first."""
    offset: NotRequired[list[int]]
    """The place of the grid's top left, where that is not "0,0"."""


class Edit(TypedDict):
    """One step of a player's."""

    id: str
    put: NotRequired[dict[str, str]]
    frame: NotRequired[list[int]]
    """The editor's top, left, bottom and right, the last two exclusive."""
    checked: NotRequired[bool]
    marks: NotRequired[dict[str, list[str]]]
    """By place, the names of all that now lies on its square. Its face and doubt stay."""
    pieces: NotRequired[dict[str, Any]]
    """By expansion, whatever its part of the page keeps beside the marks. The latest holds."""


class Board(TypedDict):
    id: str
    frame: list[int]
    seen: StoredReading | None
    edits: list[Edit]


class StoredPlayer(TypedDict):
    id: str
    name: str
    """Empty until renamed."""
    colour: str | None
    board: Board | None
    """`None` while a rematch waits for this player's photo."""


class StoredRules(TypedDict):
    """Any other of the rules' `SWITCHES` is a further key, absent until it is first set."""

    size: int | None
    middle_kingdom: bool
    harmony: bool
    giants: bool
    quests: list[str]
    """The two quests drawn; an empty string for none."""


class UnreadPhoto(TypedDict):
    """A photo in which no kingdom was found, kept so that its corners can be marked."""

    picture: StoredPhoto
    player: str | None


class StoredTable(TypedDict):
    players: list[StoredPlayer]
    rules: StoredRules
    unread: list[UnreadPhoto]
    earlier: list[str]
    """The Dynasty's games before this one."""
    rematch: str | None
    format: NotRequired[int]
    """Absent from the first release's games."""


def new_table() -> StoredTable:
    rules = StoredRules(
        size=None, middle_kingdom=False, harmony=False, giants=False, quests=["", ""]
    )
    return StoredTable(players=[], rules=rules, unread=[], earlier=[], rematch=None, format=FORMAT)


def table_of(game: Game) -> StoredTable:
    return cast(StoredTable, game.state)


def options_of(table: StoredTable) -> Options:
    """Quests are remembered, but count only while their expansion is on."""
    rules: dict[str, Any] = dict(table["rules"])
    drawn = rules.pop("quests")
    offered = {quest.key for one in Options.of(**rules).expansions for quest in one.quests}
    return Options.of(**rules, quests=[key for key in drawn if key in offered])


def set_switch(table: StoredTable, name: str, *, on: bool) -> None:
    cast(dict[str, Any], table["rules"])[name] = on


def pictures(table: StoredTable) -> dict[str, StoredPhoto]:
    boards = (player["board"] for player in table["players"])
    used = [board["seen"]["picture"] for board in boards if board and board["seen"]]
    return {p["photo"]: p for p in used + [unread["picture"] for unread in table["unread"]]}


@contextmanager
def editing(game_id: str) -> Iterator[StoredTable]:
    """The latest table, saved on leaving. Photos that nothing shows any more are deleted."""
    with store().editing(game_id, KIND) as game:
        yield table_of(game)
        store().keep_photos(game_id, pictures(table_of(game)))


def find_player(table: StoredTable, player_id: str | None) -> StoredPlayer:
    for player in table["players"]:
        if player["id"] == player_id:
            return player
    raise Conflict


def version(player: StoredPlayer) -> str:
    """Changes whenever the player's kingdom does."""
    board = player["board"]
    if board is None:
        return "none"
    return board["edits"][-1]["id"] if board["edits"] else board["id"]


def unchanged_player(
    table: StoredTable, player_id: str | None, seen_version: str | None
) -> StoredPlayer:
    """For a step that would wipe out whatever another phone did to this kingdom meanwhile."""
    player = find_player(table, player_id)
    if version(player) != seen_version:
        raise Conflict
    return player


def merged(current: str, seen: str, sent: str) -> str:
    """A field left alone keeps another phone's change. Two different changes conflict."""
    if sent == seen:
        return current
    if current not in (seen, sent):
        raise Conflict
    return sent
