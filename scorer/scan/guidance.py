"""The one thing that whoever holds the phone should do next."""

from collections.abc import Iterable
from enum import StrEnum

from scorer.scan import thresholds
from scorer.vision.review.causes import Cause


class Guidance(StrEnum):
    POINT = "point"
    """No kingdom has been found yet."""
    HOLD_STILL = "hold_still"
    MORE_LIGHT = "more_light"
    CLOSER = "closer"
    WHOLE_KINGDOM = "whole_kingdom"
    STEP_ASIDE = "step_aside"
    """The castle or glare hides a square."""
    OUT_OF_GLARE = "out_of_glare"
    """Glare hides much of a kingdom."""
    OTHER_SIDE = "other_side"
    UNCOVER = "uncover"
    CHECK_LATER = "check_later"
    """No other view would help, so the players are asked once the scan has ended."""
    GO_BACK = "go_back"
    """A kingdom that is out of the frame is not sure yet."""
    GO_ON = "go_on"
    """Every kingdom so far is sure."""


_REMEDIES = {
    Cause.CUT_OFF: Guidance.WHOLE_KINGDOM,
    Cause.TOO_DARK: Guidance.MORE_LIGHT,
    Cause.BLURRED: Guidance.HOLD_STILL,
    Cause.HIDDEN: Guidance.STEP_ASIDE,
    Cause.GLARE: Guidance.STEP_ASIDE,
    Cause.COVERED: Guidance.UNCOVER,
    Cause.FOREIGN: Guidance.CHECK_LATER,
    Cause.VIEWS_DIFFER: Guidance.CHECK_LATER,
}


def remedy(causes: Iterable[Cause], depth_pixels: float) -> Guidance:
    """What helps against the gravest of a kingdom's causes, when its squares look this deep."""
    usual = Guidance.CLOSER if depth_pixels < thresholds.CLOSE_DEPTH_PIXELS else Guidance.OTHER_SIDE
    gravest = next(iter(causes), None)
    return _REMEDIES.get(gravest, usual) if gravest else Guidance.CHECK_LATER
