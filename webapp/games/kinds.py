"""How each kind of game plugs into the shared link, the list of past games and the CSV."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import Blueprint, current_app
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from webapp.storage.store import Game


@dataclass(frozen=True)
class PlayerResult:
    """One player's line in the list of past games, and one row of the CSV."""

    player: str
    total: int
    rank: int | None = None
    """`None` when there was nobody to beat."""
    detail: str = ""
    """For the CSV alone: the grid, the eras or the enclosures."""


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
    """Best first."""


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
