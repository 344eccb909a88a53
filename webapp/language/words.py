"""The game's nouns and the camera's doubts, in the reader's language."""

from flask_babel import gettext as _

from scorer.rules.kingdom import Square, Terrain
from scorer.rules.labels import square_label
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
    }[colour]


def terrain_name(terrain: str) -> str:
    return translated(Terrain(terrain).label)


def square_name(square: Square | None) -> str:
    return translated(square_label(square))


def cause_text(cause: str) -> str:
    """A stored cause that this release does not know reads as general doubt."""
    return translated(Cause(cause).message)
