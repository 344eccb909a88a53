"""How each kind of game plugs into storage, the shared link, the list of past games and the CSV."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import Blueprint, current_app
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from webapp.storage.store import Game, StateForm


class CoverPhoto(NamedTuple):
    """The part of a photo that stands for a game in a list."""

    photo: str
    box: list[int]
    """Left, top, width and height."""


@dataclass(frozen=True)
class GameKind(StateForm):
    name: str
    """Stored with each game, so it must never change."""
    title: Callable[[], str]
    """Gives the game's title in the request's language."""
    symbol: str
    """The id of a drawing in templates/symbols.svg."""
    page: Callable[[Game], ResponseReturnValue]
    """Draws the page that the game's link opens."""
    default_name: Callable[[str], str] = str
    """Turns the key of a player without a name into words, such as "Green" or "Player 2"."""
    undone: Callable[[Any, Any], Mapping[str, Any]] = lambda state, replaced: {}
    """Gives the query that makes the game's link show what Undo has changed."""
    left: Callable[[Any], Any] = lambda state: state
    """What becomes of a game when its host begins another."""
    variant_title: Callable[[str], str] | None = None
    """Names a `PlayerResult.variant` in the request's language, in place of `title`."""
    caption: Callable[[str], str] | None = None
    """Names a game in the list of past games, by its id, for a kind that has no results."""
    cover: Callable[[Any], CoverPhoto | None] | None = None
    is_played: bool = True
    """False for what is only kept like a game, and has a list of its own."""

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
