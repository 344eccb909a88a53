"""The game's nouns and the camera's doubts, in the reader's language."""

from flask import g
from flask_babel import gettext as _

from scorer.rules.kingdom import Square, Terrain
from scorer.rules.labels import square_label
from scorer.rules.rulebook import Ruleset
from scorer.rules.rulesets import EVERY_RULESET
from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.vision.review.causes import Cause
from webapp.language.messages import translated


def colour_name(colour: str) -> str:
    return {
        "blue": _("Blue"),
        "green": _("Green"),
        "pink": _("Pink"),
        "yellow": _("Yellow"),
        "brown": _("Brown"),
        "red": _("Red"),
        "orange": _("Orange"),
        "purple": _("Purple"),
        "white": _("White"),
        "black": _("Black"),
    }[colour]


def terrain_name(terrain: str) -> str:
    return translated(Terrain(terrain).label)


def speak_of(ruleset: Ruleset) -> None:
    """Name and draw this request's squares as this game does. Games share some terrains."""
    g.ruleset = ruleset


def _game_of(square: Square | None) -> Ruleset:
    terrain = square.terrain if square else None
    games = (g.get("ruleset", KINGDOMINO), *EVERY_RULESET.values())
    return next(one for one in games if terrain in (None, *one.terrains))


def square_name(square: Square | None) -> str:
    return translated(square_label(square, _game_of(square).words))


def printed_symbol(square: Square) -> str:
    """The id of the symbol for its crowns, or for a castle."""
    return next(iter(_game_of(square).symbols(square.face)), "castle")


def cause_text(cause: str) -> str:
    """A stored cause that this release does not know reads as general doubt."""
    return translated(Cause(cause).message)
