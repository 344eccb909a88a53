"""Parts a kingdom from the dominoes on offer, where they lie close enough to pass for its rows."""

from statistics import fmean

from scorer.rules.kingdom import Position, longest_span
from scorer.vision.read import thresholds
from scorer.vision.read.links import Link
from scorer.vision.reading import Floats


def draft_row(
    members: dict[Position, int], links: list[list[Link]], castles: Floats
) -> set[Position]:
    """The places of a few dominoes that make the kingdom too large, and lie beyond a seam.

    A finished 7 x 7 has far more outside any 5 x 5, so it is never cut down to one.
    """
    if not members or (span := longest_span(members)) <= 5:
        return set()
    size = 5 if span <= 7 else 7
    seams = []
    for axis, sign in ((0, 1), (0, -1), (1, 1), (1, -1)):
        end = max(sign * place[axis] for place in members)
        for depth in (1, 2):
            row = {place for place in members if sign * place[axis] > end - depth}
            rest = members.keys() - row
            outer, inner = {members[p] for p in row}, {members[p] for p in rest}
            if (
                thresholds.FEWEST_ROW_SQUARES <= len(row) <= thresholds.MOST_ROW_SQUARES
                and len(rest) >= thresholds.SCORED_KINGDOM_SQUARES
                and longest_span(rest) <= size
                and castles[list(inner)].max() > max(0.5, float(castles[list(outer)].max()))
            ):
                across = [link.gap for i in outer for link in links[i] if link.other in inner]
                within = [link.gap for i in inner for link in links[i] if link.other in inner]
                seams.append((fmean(across or [1]) - fmean(within or [0]), row))
    width, row = max(seams, key=lambda seam: seam[0], default=(0, set()))
    return row if width > thresholds.SEAM_SIDES else set()
