"""How each kind of game plugs into the shared link, the list of past games and the CSV."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, current_app
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from webapp.storage.changes import State
from webapp.storage.store import Game
from webapp.storage.summaries import PlayerResult as PlayerResult


@dataclass(frozen=True)
class GameKind:
    name: str
    """As stored, so it never changes."""
    title: Callable[[], str]
    """In the request's language."""
    symbol: str
    """The id of a drawing in templates/symbols.svg."""
    page: Callable[[Game], ResponseReturnValue]
    """What the game's link shows."""
    results: Callable[[Game], Sequence[PlayerResult]]
    """Best first. They are stored at each change, so they must not depend on the request."""
    default_name: Callable[[str], str] = str
    """The words, in the request's language, for a result that is not `named`."""
    undone: Callable[[Game, State], Mapping[str, Any]] = lambda game, replaced: {}
    """Gets the game after an undo, which it may mend or refuse, and the state before it.
    Returns the query that makes the game's link show what changed."""
    deleting: Callable[[Game], None] = lambda game: None
    """Called in the transaction that deletes the game."""


def game_blueprint(name: str) -> Blueprint:
    """For the game in webapp/NAME, with its own templates/NAME and static files."""
    return Blueprint(
        name,
        f"webapp.{name}",
        url_prefix=f"/{name}",
        template_folder="templates",
        static_folder="static",
    )


def register_kind(blueprint: Blueprint, kind: GameKind) -> None:
    """Make `kind` known to any app that registers `blueprint`."""

    @blueprint.record_once
    def add(setup: BlueprintSetupState) -> None:
        setup.app.extensions.setdefault("kinds", {})[kind.name] = kind


def known_kinds() -> dict[str, GameKind]:
    kinds: dict[str, GameKind] = current_app.extensions.get("kinds", {})
    return kinds
