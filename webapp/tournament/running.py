"""Loading a tournament, and keeping its tables' games as it has drawn them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask.typing import ResponseReturnValue

from scorer.table.model import Table
from scorer.table.official import under
from scorer.table.people import Person
from scorer.tournament.event import Event
from scorer.tournament.progress import EventProgress, progress_of
from webapp.games.kinds import game_blueprint
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.kingdomino.sitting import KIND as TABLE
from webapp.kingdomino.sitting import Query
from webapp.storage.groups import Placing
from webapp.storage.store import Game, Store

KIND = "tournament"

blueprint = game_blueprint(KIND)


def progress(game: Game) -> EventProgress:
    return progress_of(game.state, store().summaries.of_event(game.id))


def action(path: str) -> Callable[[Callable[..., Query]], Callable[..., ResponseReturnValue]]:
    """Make a route of a function that sets a tournament's `state`, and says what to show next."""

    def register(change: Callable[..., Query]) -> Callable[..., ResponseReturnValue]:
        @blueprint.post(f"/<game_id>/{path}")
        @wraps(change)
        def view(game_id: str, **values: Any) -> ResponseReturnValue:
            # Its changes reach into other games, so each has its own way back.
            with store().editing(game_id, KIND, undoable=False) as game:
                before = game.state
                query = change(game, **values)
            complete(store(), game_id, before)
            return to_game(game_id, **query or {})

        return view

    return register


def complete(games: Store, event_id: str, before: Event | None = None) -> None:
    """Make its entrants' people and its tables agree with what has changed since `before`."""
    event: Event = games.get(event_id).state
    games.groups.add_screen(event_id)
    people = renamed = games.people.of("", event.names)
    for one in event.entrants:
        if one.id not in people.persons:
            games.people.put(Person(one.name, one.id, is_entrant=True))
        elif people.persons[one.id].name != one.name:
            renamed = renamed.with_person(people.persons[one.id].called(one.name))
    games.people.save("", people, renamed)
    tables, earlier = games.groups.tables(event_id), before.terms if before else {}
    for slot, terms in event.terms.items():
        if (game_id := tables.pop(slot, None)) is None:
            game = games.create(TABLE, under(Table((), stage="unknown"), terms), listed=False)
            games.groups.place(game.id, Placing(event=event_id, slot=slot))
        elif terms != earlier.get(slot):
            with games.editing(game_id, undoable=False) as game:
                game.state = under(game.state, terms)
    for game_id in tables.values():
        games.delete(game_id)
