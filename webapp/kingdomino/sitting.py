"""Loading a game for a request, and saving what the request made of it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, wraps
from typing import Any
from zlib import crc32

from flask import flash, request
from flask.typing import ResponseReturnValue

from scorer.table.dynasty import Dynasty, dynasty_of
from scorer.table.model import Board, Seat, Table, TableChange
from scorer.table.naming import Company
from scorer.table.official import permitted
from scorer.table.record import people_of
from scorer.table.refusals import Stale
from scorer.table.standings import TableStandings, standings_of
from webapp.games.kinds import game_blueprint
from webapp.games.views import to_game
from webapp.handling.context import browser_id, store
from webapp.handling.forms import as_seen
from webapp.kingdomino.wording import names
from webapp.language.messages import translated
from webapp.language.verdicts import listed
from webapp.storage.groups import Succession
from webapp.storage.store import Game

KIND = "kingdomino"
NO_KINGDOM = "none"
COUNTING = "counts aloud"
"""The name of a browser's preference for "Let me count"."""
Query = Mapping[str, Any] | None
"""What to show of the game next. `None` stays with the player whom the request names.

With no `player`, the page shows the result."""
RESULT: Query = {"_anchor": "top"}

blueprint = game_blueprint(KIND)


class Sitting:
    """One game, with its Dynasty and its people. A view changes it by setting `table`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.table: Table = game.state

    @classmethod
    def of(cls, game_id: str) -> "Sitting":
        return cls(store().get(game_id, KIND))

    @cached_property
    def succession(self) -> Succession:
        return store().groups.succession(self.game.id, is_whole=self.table.is_sample)

    @cached_property
    def host(self) -> str:
        return next(iter(store().summaries.visitors(self.game.id)), browser_id())

    @cached_property
    def company(self) -> Company:
        """As it was when it was first asked for."""
        ids = (one for one in self.succession.games if one != self.game.id)
        others = {one: store().get(one).state for one in ids}
        seated = [one for table in (self.table, *others.values()) for one in people_of(table)]
        return Company(self.table, store().people.of(browser_id(), seated, self.host), others)

    def standings(self, table: Table | None = None) -> TableStandings:
        table = table or self.table
        return standings_of(table, names(table, self.company.people))

    def dynasty(self, standings: TableStandings) -> Dynasty | None:
        """The sums up to this game, if it is a rematch."""
        games, others = self.succession.games, self.company.others
        earlier = {one: self.standings(others[one]) for one in games[: games.index(self.game.id)]}
        return (
            dynasty_of(earlier | {self.game.id: standings}, self.company.people)
            if earlier
            else None
        )

    def take(self, change: TableChange) -> tuple[str, ...]:
        """Take the new table and tell its notices. Returns the seats that it concerns."""
        self.table = change.table
        for message, seats in change.notices:
            if seats:
                called = names(self.table, self.company.people)
                message = message.filled(names=listed([called[one] for one in seats]))
            flash(translated(message))
        return change.seats

    def take_names(self, company: Company) -> None:
        change = store().people.save(browser_id(), self.company.people, company.people, self.host)
        store().note_people(self.game.id, change)
        for game_id, table in company.others.items():
            with store().editing(game_id, step_of=self.game.id) as other:
                other.state = table
        self.table = company.table

    def unchanged(self, seat_id: str) -> str:
        """Return the id of a seat whose kingdom is still as the form's `version` says."""
        as_seen(version(self.table.seat(seat_id)), guard="version")
        return seat_id

    def board(self, seat_id: str) -> Board:
        """A seat's board, which must be the one that the form names."""
        if (board := self.table.board(seat_id)).id != request.form["board"]:
            raise Stale
        return board


@contextmanager
def playing(game_id: str, *, undoable: bool = True) -> Iterator[Sitting]:
    """The latest state of a game, saved on leaving as one step of its Undo."""
    with store().editing(game_id, KIND, undoable=undoable) as game:
        yield (play := Sitting(game))
        game.state = permitted(game.state, play.table)


def action(
    path: str, before: Callable[[str], None] = lambda game_id: None
) -> Callable[[Callable[..., Query]], Callable[..., ResponseReturnValue]]:
    """Make a route of a function that changes a `Sitting`, and says what to show next.

    `before` does any slow work, while other phones can still write.
    """

    def register(change: Callable[..., Query]) -> Callable[..., ResponseReturnValue]:
        @blueprint.post(f"/<game_id>/{path}")
        @wraps(change)
        def view(game_id: str, **values: Any) -> ResponseReturnValue:
            before(game_id)
            with playing(game_id) as play:
                query = change(play, **values)
            named = values.get("player_id") or request.form.get("player")
            return to_game(game_id, **({"player": named} if query is None else query))

        return view

    return register


def likes_counting() -> bool:
    return store().preferences.is_on(browser_id(), COUNTING)


def version(seat: Seat) -> str:
    """Changes whenever the seat's kingdom does, by an edit, a total or another photo."""
    if (board := seat.board) is None:
        return NO_KINGDOM
    read = board.seen and (board.seen.grid, board.seen.doubts, board.seen.causes)
    shown = read or sorted(board.guesses.items())
    return f"{last_step(board)}-{crc32(repr((shown, board.total)).encode()):x}"


def last_step(board: Board) -> str:
    return board.edits[-1].id if board.edits else board.id
