"""The game's nouns and the camera's doubts, in the reader's language."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.rules.kingdom import Square, Terrain
from scorer.vision.reading import Cause


def terrain_name(terrain: str) -> str:
    return {
        Terrain.WHEAT: _("Wheat"),
        Terrain.FOREST: _("Forest"),
        Terrain.LAKE: _("Lake"),
        Terrain.GRASSLAND: _("Grassland"),
        Terrain.SWAMP: _("Swamp"),
        Terrain.MINE: _("Mine"),
    }[Terrain(terrain)]


def colour_name(colour: str) -> str:
    return {
        "blue": _("Blue"),
        "green": _("Green"),
        "pink": _("Pink"),
        "yellow": _("Yellow"),
        "brown": _("Brown"),
    }[colour]


def square_name(square: Square | None) -> str:
    if square is None:
        return _("Empty")
    if square.terrain is None:
        return _("Castle")
    parts = [terrain_name(square.terrain)]
    if square.crowns:
        parts.append(ngettext("%(num)d crown", "%(num)d crowns", square.crowns))
    if square.giants:
        parts.append(ngettext("%(num)d giant", "%(num)d giants", square.giants))
    return ", ".join(parts)


def cause_text(cause: str) -> str:
    """A stored cause that this release does not know reads as general doubt."""
    texts: dict[str, str] = {
        Cause.CUT_OFF: _("The kingdom may be cut off by the frame. Step back and leave a border."),
        Cause.HIDDEN: _("A square is hidden, and the box does not settle what it is."),
        Cause.BLURRED: _("The photo is blurred. Check the crowns, or hold still and take another."),
        Cause.TOO_SMALL: _("The squares are very small in this photo. Check them, or move closer."),
        Cause.FOREIGN: _("Some pieces do not look like Kingdomino’s."),
        Cause.NO_CASTLE: _("No castle was found among these squares."),
        Cause.CROWDED: _("Other dominoes lie against this kingdom. Check its outline."),
        Cause.UNBUILDABLE: _("No box could build the kingdom as it was read."),
        Cause.OUTLINE: _(
            "It is not clear where the kingdom ends. Look for a loose or a missed domino."
        ),
    }
    return texts.get(cause) or _("The photo leaves some doubt. Compare it with the drawing.")
