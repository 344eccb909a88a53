"""What the viewfinder says, in the reader's language."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.scan.guidance import Guidance
from scorer.scan.session import ScannedKingdom
from webapp.language.words import colour_name


def guidance_text(guidance: Guidance) -> str:
    return {
        Guidance.POINT: _("Point at a kingdom."),
        Guidance.HOLD_STILL: _("Move more slowly."),
        Guidance.MORE_LIGHT: _("More light, please."),
        Guidance.CLOSER: _("Move a little closer."),
        Guidance.WHOLE_KINGDOM: _("Show the whole kingdom."),
        Guidance.STEP_ASIDE: _("A square is hidden. Step to the side."),
        Guidance.OUT_OF_GLARE: _("The lamp's reflection hides a kingdom. Move a little."),
        Guidance.OTHER_SIDE: _("Try from another side."),
        Guidance.UNCOVER: _("Something covers a square."),
        Guidance.CHECK_LATER: _("You can check this one afterwards."),
        Guidance.GO_BACK: _("One with a question mark needs another look."),
        Guidance.GO_ON: _("Got it. Any more kingdoms?"),
    }[guidance]


def kingdom_text(kingdom: ScannedKingdom) -> str:
    """For a screen reader, in place of the colour and the tick."""
    parts = [colour_name(kingdom.castle_colour)] if kingdom.castle_colour else []
    if kingdom.total is not None:
        parts.append(ngettext("%(num)d point", "%(num)d points", kingdom.total))
    return ", ".join(parts if kingdom.is_sure else [*parts, _("not sure yet")])
