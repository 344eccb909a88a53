"""How each kind of game plugs into the shared link, the list of past games and the CSV."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
    """Stored with each game, so it must never change."""
    title: Callable[[], str]
    """Gives the game's title in the request's language."""
    symbol: str
    """The id of a drawing in templates/symbols.svg."""
    page: Callable[[Game], ResponseReturnValue]
    """Draws the page that the game's link opens."""
    results: Callable[[Game], Sequence[PlayerResult]]
    """Gives the results, best first. They are stored, so they must not depend on the request."""
    default_name: Callable[[str], str] = str
    """Turns the key of a player without a name into words, such as "Green" or "Player 2"."""
    undone: Callable[[Game, State], Mapping[str, Any]] = lambda game, replaced: {}
    """Called after Undo with the game and the state that was replaced. It may mend or refuse.
    Returns the query that makes the game's link show what changed."""
    deleting: Callable[[Game], None] = lambda game: None
    """Called in the transaction that deletes the game."""
    restored: Callable[[Game, State | None], None] = lambda game, replaced: None
    """Called for a game that came from a backup, with the state that it replaced, if any."""
    left: Callable[[str], None] = lambda game_id: None
    """Called for a browser's latest game of this kind, when that browser begins any other game."""
    dependents: Callable[[Game], Iterable[str]] = lambda game: ()
    """Gives the ids of other games whose pages show this game's results."""
    variant_title: Callable[[str], str] | None = None
    """Names a `PlayerResult.variant` in the request's language, in place of `title`."""
    includes: Callable[[Game], Sequence[str]] | None = None
    """Gives the ids of the games that belong in any backup that holds this one."""
    caption: Callable[[str], str] | None = None
    """Names a game in the list of past games, by its id, for a kind that has no results."""

    def title_of(self, variant: str) -> str:
        return self.variant_title(variant) if self.variant_title else self.title()


def game_blueprint(name: str) -> Blueprint:
    """A blueprint for the game in webapp/NAME, with its own templates and static files."""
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
