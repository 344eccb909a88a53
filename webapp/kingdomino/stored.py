"""A game as it is stored. Old games must always load, so add only optional keys.

Squares are in notation. A place is "row,column", counted from the top left of the kingdom as it
was first read, so that adding a row moves nothing and two phones always mean the same square.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NotRequired, TypedDict, cast
from zlib import crc32

from scorer.rules.kingdom import Terrain
from scorer.rules.options import STANDARD_SIZE, Options
from scorer.rules.rulesets import RULEBOOKS
from scorer.rules.rulesets.queendomino import ROYAL_WEDDING
from webapp.games.stored import StoredPhoto, StoredPlace
from webapp.handling.context import store
from webapp.handling.refusals import Conflict
from webapp.storage.store import Game

KIND = "kingdomino"
FORMAT = 3
MAX_PLAYERS = 5
NO_KINGDOM = "none"
COLOURS = tuple(dict.fromkeys(colour for book in RULEBOOKS for colour in book.castle_colours))


class StoredView(TypedDict):
    """What the networks made of one kingdom in one photo. Games of format 1 have none."""

    picture: StoredPhoto
    number: int
    """The same for the kingdoms of one photo, and higher for a later photo."""
    reading: dict[str, Any]


class PlacedPhoto(TypedDict):
    picture: StoredPhoto
    places: dict[str, StoredPlace]


class StoredReading(PlacedPhoto):
    """A kingdom's views, as the box settled them. Opening a game never settles it again."""

    grid: list[str]
    doubts: dict[str, list[str]]
    causes: list[str]
    allowed: NotRequired[dict[str, Any]]
    """The `Possibilities` that the photos leave, by place. Without them, a doubt has no bound."""
    offset: NotRequired[list[int]]
    """The place of the grid's top left, where that is not "0,0"."""
    others: NotRequired[list[PlacedPhoto]]
    """The photos beside the one that the page shows."""
    covered: NotRequired[list[str]]
    """The places on which something seems to lie, likeliest first."""
    colour: NotRequired[str | None]
    """The castle's, where that is sure."""
    colours: NotRequired[list[float]]
    """The chance of each of `CASTLE_COLOURS`."""


class Edit(TypedDict):
    """One change that a player made to a kingdom."""

    id: str
    put: NotRequired[dict[str, str]]
    frame: NotRequired[list[int]]
    """The editor's top, left, bottom and right, the last two exclusive."""
    checked: NotRequired[bool]
    distinct: NotRequired[bool]
    """A player said that it is not the kingdom that it looks like."""
    disputed: NotRequired[list[str]]
    """Places to ask about again, since a later photo shows something else there."""
    marks: NotRequired[dict[str, list[str]]]
    """By place, the names of all that now lies on its square. Its face and doubt stay."""
    pieces: NotRequired[dict[str, Any]]
    """By expansion, whatever its part of the page keeps beside the marks. The latest holds."""


class Board(TypedDict):
    id: str
    frame: list[int]
    seen: StoredReading | None
    edits: list[Edit]
    views: NotRequired[list[StoredView]]
    anchor: NotRequired[list[int]]
    """Where the place "0,0" lies in the first view's grid."""
    photo: NotRequired[StoredPhoto]
    """A photo to copy from, for a kingdom that is entered by hand."""
    total: NotRequired[int]
    """A bare total, which counts in place of a kingdom."""
    seat: NotRequired[Literal["founded", "guessed", "asked"]]
    """How the kingdom got its player, until someone says whose it is. "founded": a new player was
    added for it. "guessed": a waiting player has its castle's colour. "asked": the page asks."""


class Person(TypedDict):
    id: str
    """The id of the seat, which a rematch keeps."""
    name: str
    """Empty until renamed."""
    colour: str | None
    person: NotRequired[str]
    """Who sits here, whatever they are called. Without it, a name stands for its person."""


class StoredPlayer(Person):
    board: Board | None
    """`None` while a rematch waits for this player's photo."""
    extra: NotRequired[int]
    """Points for penalties and house rules, plus or minus."""
    named_in: NotRequired[str]
    """The other game of the Dynasty in which this seat was named, and whose Undo takes it back."""


class StoredRules(TypedDict):
    """Any other of the rules' `SWITCHES` is a further key, absent until it is first set."""

    rules: NotRequired[str]
    """The ruleset's name, once the players have chosen one."""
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


class StoredLeftOut(TypedDict):
    """Something like a kingdom, or a strip of one, that a photo shows and that was not scored."""

    id: str
    picture: StoredPhoto
    outline: list[list[float]]
    needs_review: bool


class StoredTable(TypedDict):
    players: list[StoredPlayer]
    rules: StoredRules
    unread: list[UnreadPhoto]
    earlier: list[str]
    """The Dynasty's games before this one."""
    rematch: str | None
    left_out: NotRequired[list[StoredLeftOut]]
    turned_away: NotRequired[bool]
    """Whether a file could not be opened, or a kingdom found no seat, and nobody has said that no
    player is missing."""
    gone: NotRequired[list[Person]]
    """Named players who were removed."""
    more_may_come: NotRequired[bool]
    """Whether it is still unknown that everyone is in. A game without this key has everyone."""
    played: NotRequired[str]
    """When it was played, in UTC, if the players gave it another date."""
    format: NotRequired[int]
    """The format of this state. A game without this key is of format 1."""


def new_table() -> StoredTable:
    rules = StoredRules(
        size=None, middle_kingdom=False, harmony=False, giants=False, quests=["", ""]
    )
    return StoredTable(
        players=[],
        rules=rules,
        unread=[],
        earlier=[],
        rematch=None,
        left_out=[],
        more_may_come=True,
        format=FORMAT,
    )


def table_of(game: Game) -> StoredTable:
    return cast(StoredTable, game.state)


def options_of(table: StoredTable) -> Options:
    """Quests are remembered, but count only while their expansion is on."""
    rules: dict[str, Any] = dict(table["rules"])
    drawn = rules.pop("quests")
    offered = {quest.key for one in Options.of(**rules).expansions for quest in one.quests}
    return Options.of(**rules, quests=[key for key in drawn if key in offered])


def most_seats(table: StoredTable, arrivals: Iterable[Board] = ()) -> int:
    """How many players the page seats. Until the game is named, a town may mean Royal Wedding."""
    options = options_of(table)
    boards = [*arrivals, *(player["board"] for player in table["players"])]
    rows = (row for board in boards if board and board["seen"] for row in board["seen"]["grid"])
    may_be_both = not options.ruleset_is_known and any(Terrain.TOWN.letter in row for row in rows)
    ruleset = ROYAL_WEDDING if may_be_both else options.ruleset
    return max(MAX_PLAYERS, ruleset.most_players[STANDARD_SIZE])


def set_switch(table: StoredTable, name: str, *, on: bool) -> None:
    cast(dict[str, Any], table["rules"])[name] = on


def pictures(table: StoredTable) -> dict[str, StoredPhoto]:
    """All the photos that the game shows, by id."""
    used = [one["picture"] for one in table["unread"]]
    used += [one["picture"] for one in table.get("left_out", [])]
    for board in (player["board"] for player in table["players"]):
        if board:
            used += [view["picture"] for view in board.get("views", [])]
            used += [board["seen"]["picture"]] if board["seen"] else []
            used += [board["photo"]] if "photo" in board else []
    return {picture["photo"]: picture for picture in used}


@contextmanager
def editing(game_id: str) -> Iterator[StoredTable]:
    """The latest table, saved on leaving as one step of the game's Undo."""
    with store().editing(game_id, KIND) as game:
        yield table_of(game)


def find_player(table: StoredTable, player_id: str | None) -> StoredPlayer:
    for player in table["players"]:
        if player["id"] == player_id:
            return player
    raise Conflict


def version(player: StoredPlayer) -> str:
    """Changes whenever the player's kingdom does, by an edit or by another photo."""
    board = player["board"]
    if board is None:
        return NO_KINGDOM
    seen = board["seen"]
    read = seen and (seen["grid"], seen["doubts"], seen["causes"])
    return f"{last_step(board)}-{crc32(json.dumps(read).encode()):x}"


def last_step(board: Board) -> str:
    return board["edits"][-1]["id"] if board["edits"] else board["id"]


def unchanged_player(
    table: StoredTable, player_id: str | None, seen_version: str | None
) -> StoredPlayer:
    """The player, or a `Conflict` if their kingdom has changed since the form was drawn."""
    player = find_player(table, player_id)
    if version(player) != seen_version:
        raise Conflict
    return player


def merged(current: str, seen: str, sent: str) -> str:
    """The value to store for a field that showed `seen`, now holds `current`, and was `sent`.

    A field that was left alone keeps another phone's change. Two different changes conflict.
    """
    if sent == seen:
        return current
    if current not in (seen, sent):
        raise Conflict
    return sent
