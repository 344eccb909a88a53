"""The state of a game. These types are also its stored format, so a new field needs a default.

Squares are in notation. A place is "row,column", counted from the top left of the kingdom as it
was first read, so that adding a row moves nothing and two phones always mean the same square.
"""

from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta, Raw, Struct, field
from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.rules.expansions import EXPANSIONS
from scorer.rules.options import Options
from scorer.rules.rulesets import EVERY_RULEBOOK, EVERY_RULESET
from scorer.table.people import HeadStart
from scorer.table.places import Picture, PlaceInPhoto, Point, short_id
from scorer.table.refusals import Malformed, Stale
from scorer.table.results import Points

COLOURS = tuple(dict.fromkeys(colour for book in EVERY_RULEBOOK for colour in book.castle_colours))
MOST_SEATS = 12
"""More than any game seats."""
_MOST_DOMINOES = 200
Dominoes = Annotated[int, Meta(ge=0, le=_MOST_DOMINOES)]
Sides = tuple[int, int, int, int]
"""Top, left, bottom and right, the last two exclusive."""


class View(Struct, frozen=True):
    """What the networks made of one kingdom in one photo."""

    picture: Picture
    number: int
    """The same for the kingdoms of one photo, and higher for a later photo."""
    reading: Raw
    """The JSON of `Reading.to_dict`, which is parsed only to settle the kingdom again."""
    id: str = field(default_factory=short_id)
    box: str = ""
    """The `mark` of the taught box that knew its artwork."""


class PlacedPhoto(Struct, frozen=True):
    picture: Picture
    places: Annotated[dict[str, PlaceInPhoto], Meta(min_length=1)]


class Seen(PlacedPhoto, frozen=True):
    """A kingdom's views, as the box settled them. Opening a game never settles it again."""

    grid: list[str]
    doubts: dict[str, list[str]]
    causes: list[str]
    allowed: dict[str, Any] | None = None
    """The `Possibilities` that the photos leave, by place. Without them, a doubt has no bound."""
    offset: tuple[int, int] = (0, 0)
    """The place of the grid's top left."""
    others: tuple[PlacedPhoto, ...] = ()
    """The photos beside the one that the page shows."""
    covered: tuple[str, ...] = ()
    """The places on which something seems to lie, likeliest first."""
    colour: str | None = None
    """The castle's, where that is sure."""
    colours: tuple[float, ...] = ()
    """The chance of each of `CASTLE_COLOURS`."""


class Edit(Struct, frozen=True, omit_defaults=True):
    """One change that a player made to a kingdom."""

    id: str = field(default_factory=short_id)
    put: dict[str, str] = {}
    frame: Sides | None = None
    checked: bool | None = None
    """True where a player said that it is right, and false once a later photo reopened that."""
    distinct: bool = False
    """A player said that it is not the kingdom that it looks like."""
    disputed: tuple[str, ...] = ()
    """Places to ask about again, since a later photo shows something else there."""
    marks: dict[str, list[str]] = {}
    """By place, the names of all that now lies on its square. Its face and doubt stay."""
    pieces: dict[str, Any] = {}
    """By rulebook, whatever its file in `pieces` keeps beside the marks. The latest holds."""


class Board(Struct, frozen=True):
    """One kingdom: what the camera read, and apart from that the players' edits."""

    frame: Sides = (0, 0, 1, 1)
    id: str = field(default_factory=short_id)
    seen: Seen | None = None
    edits: tuple[Edit, ...] = ()
    views: tuple[View, ...] = ()
    anchor: tuple[int, int] | None = None
    """Where the place "0,0" lies in the first view's grid."""
    photo: Picture | None = None
    """A photo to copy from, for a kingdom that is entered by hand."""
    total: int | None = None
    """A bare total, which counts in place of the kingdom."""
    castle: str | None = None
    """The castle's colour, where the players or an earlier stage have given it."""
    is_counted: bool = False
    """Whether somebody has counted it through, so that its total is no secret any more."""
    earlier: Annotated[tuple[tuple[Dominoes, Points], ...], Meta(max_length=_MOST_DOMINOES)] = ()
    """For each stage at which it was seen before it grew: its dominoes and its total, in order."""
    tracing: PlacedPhoto | None = None
    """Where its places lie in `photo`, for unknown artwork that is entered over it."""
    guesses: dict[str, str] = {}
    """By place, the squares that were filled in for checking. Any edit of the place overrules."""

    @property
    def colour(self) -> str | None:
        return self.castle or (self.seen.colour if self.seen else None)

    def edited(self, *edits: Edit) -> Self:
        return replace(self, edits=(*self.edits, *edits))


class Seat(Struct, frozen=True):
    """A place at the table. A rematch keeps its id."""

    id: str = field(default_factory=short_id)
    person: str = ""
    """The id of whoever sits here, once the seat has a name."""
    colour: str | None = None
    board: Board | None = None
    claim: Literal["founded", "guessed", "asked", "offered"] | None = None
    """How it got its kingdom, until a player says whose that is. It was "founded" for the kingdom,
    or waited and was "guessed" by its castle. Where that is unsure the players are "asked", and a
    seat that was added only to ask about is "offered"."""
    extra: int = 0
    """The players' own points for penalties and house rules, plus or minus."""
    is_drawn: bool = False
    """Whether a tournament's draw made it. Only the organiser then changes who sits here."""
    penalty: int = 0
    """The points that the organiser takes off."""
    plays_for: str = ""
    """The `line` of an earlier seat, whose sum in the Dynasty it carries on."""
    head_start: HeadStart = 0
    """Its person's, as it was when they sat down, so that a later change alters no result."""

    @property
    def line(self) -> str:
        """What it has in common with the same player's seats in a Dynasty's other games."""
        return self.plays_for or self.person or self.id

    @property
    def is_open(self) -> bool:
        """Whether it has no kingdom, or only a guess at one."""
        return self.board is None or self.claim in ("guessed", "asked", "offered")

    @property
    def is_in_doubt(self) -> bool:
        return self.claim in ("asked", "offered")

    def emptied(self) -> "Seat":
        """The same player and castle, with no score."""
        return Seat(
            self.id, self.person, self.colour, plays_for=self.plays_for, head_start=self.head_start
        )


class TableRules(Struct, frozen=True):
    ruleset: str | None = None
    """Its name, once the players have chosen one."""
    size: int | None = None
    switches: tuple[str, ...] = ()
    """Those of `SWITCHES` that are on, in order of name."""
    quests: tuple[str, str] = ("", "")
    """The two that were drawn; an empty string for none."""

    def __post_init__(self) -> None:
        if self.ruleset not in (None, *EVERY_RULESET):
            raise Malformed

    @property
    def options(self) -> Options:
        """Expansions and quests are remembered, but count only with their game and expansion."""
        own = Options.of(rules=self.ruleset).ruleset.expansions
        foreign = {one.name for one in EXPANSIONS if one not in own}
        on = {name: True for name in self.switches if name not in foreign}
        expansions = Options.of(None, (), None, **on).expansions
        offered = {quest.key for one in expansions for quest in one.quests}
        return Options.of(self.size, filter(offered.__contains__, self.quests), self.ruleset, **on)

    def switched(self, *names: str, on: bool = True) -> Self:
        switches = {*self.switches, *names} if on else {*self.switches} - {*names}
        return replace(self, switches=tuple(sorted(switches)))


class UnreadPhoto(Struct, frozen=True):
    """A photo in which no kingdom was found, kept so that its corners can be marked."""

    picture: Picture
    seat: str | None = None
    """The seat that it was sent for."""
    is_view: bool = False
    """Whether it was meant to add to that seat's kingdom, and not to replace it."""


class Unscored(Struct, frozen=True):
    """Something like a kingdom, or a strip of one, that a photo shows and that was not read."""

    picture: Picture
    outline: Annotated[list[Point], Meta(min_length=1)]
    needs_review: bool
    id: str = field(default_factory=short_id)


class Table(Struct, frozen=True):
    """One game."""

    seats: Annotated[tuple[Seat, ...], Meta(max_length=MOST_SEATS)]
    rules: TableRules = TableRules()
    unread: tuple[UnreadPhoto, ...] = ()
    left_out: tuple[Unscored, ...] = ()
    turned_away: bool = False
    """Whether a file could not be opened, or a kingdom found no seat, and nobody has said that no
    player is missing."""
    removed: Annotated[tuple[Seat, ...], Meta(max_length=MOST_SEATS)] = ()
    """Who has left, the latest first, to be asked about if their castle comes back."""
    more_may_come: bool = True
    """Whether it is still unknown that everyone is in."""
    games_before: int = 0
    """How many games its Dynasty had when it began."""
    is_sample: bool = False
    played: Annotated[datetime, Meta(tz=True)] | None = None
    """When it was played, if the players gave it another date."""
    counts_aloud: bool = False
    """Whether the totals stay hidden, for the players to count themselves."""
    stage: Literal["finished", "playing", "unknown"] = "finished"
    """What the players have said of it. A new game begins as "unknown", and its photos decide."""
    spares: Annotated[tuple[tuple[str, str], ...], Meta(max_length=_MOST_DOMINOES)] = ()
    """The dominoes that lie face up beside the kingdoms, in the latest photos."""

    @property
    def boards(self) -> list[Board]:
        return [seat.board for seat in self.seats if seat.board]

    @property
    def is_official(self) -> bool:
        """Whether it is a tournament's table."""
        return any(seat.is_drawn for seat in self.seats)

    @property
    def pictures(self) -> dict[str, Picture]:
        """All the photos that it shows, by id."""
        used = [one.picture for one in self.unread] + [one.picture for one in self.left_out]
        for board in self.boards:
            used += [view.picture for view in board.views]
            used += filter(None, [board.seen.picture if board.seen else None, board.photo])
        return {picture.photo: picture for picture in used}

    def find(self, seat_id: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def seat(self, seat_id: str | None) -> Seat:
        if seat := self.find(seat_id):
            return seat
        raise Stale

    def board(self, seat_id: str) -> Board:
        if board := self.seat(seat_id).board:
            return board
        raise Stale

    def holder(self, board_id: str) -> Seat:
        return self.seat(next((s.id for s in self.seats if s.board and s.board.id == board_id), ""))

    def with_seat(self, seat_id: str, **changes: Any) -> Self:
        seats = (replace(one, **changes) if one.id == seat_id else one for one in self.seats)
        return replace(self, seats=tuple(seats))

    def without_seat(self, seat_id: str) -> Self:
        return replace(self, seats=tuple(one for one in self.seats if one.id != seat_id))

    def with_board(self, board: Board) -> Self:
        """With this in place of the board of the same id."""
        return self.with_seat(self.holder(board.id).id, board=board)

    def edited(self, seat_id: str, *edits: Edit) -> Self:
        return self.with_board(self.board(seat_id).edited(*edits))


class SeatNotice(NamedTuple):
    """Something to tell the players. `{names}` in its message stands for those in `seats`."""

    message: Message
    seats: tuple[str, ...] = ()


class TableChange(NamedTuple):
    table: Table
    seats: tuple[str, ...] = ()
    """Those that it concerns."""
    notices: tuple[SeatNotice, ...] = ()
