"""Reads the kingdoms in a photo, by putting the stages together."""

from dataclasses import replace

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.vision.decode.photo import Photo
from scorer.vision.read import thresholds
from scorer.vision.read.places import read_group
from scorer.vision.read.search import search
from scorer.vision.read.survey import Group, GroupKind
from scorer.vision.reading import (
    CASTLE_KIND,
    SURE_CHANCE,
    TOWN_KIND,
    LeftOut,
    Obstacle,
    Reading,
    TableReading,
)
from scorer.vision.review.causes import Cause, with_photo_causes
from scorer.vision.review.thresholds import LEFT_BEHIND_SHARE
from scorer.vision.solve.spares import spare_dominoes

_NO_KINGDOM = Message(
    "No kingdom was found. Show the whole kingdom with its castle, from above if you can, "
    "in good light and with the phone held still."
)


def _is_scrap(group: Group, reading: Reading, most_squares: int) -> bool:
    """Players lay in turn, so a far smaller group is none of theirs unless it has a castle."""
    has_castle = reading.probabilities[..., CASTLE_KIND].max() > SURE_CHANCE
    is_played = has_castle and reading.sure_places.sum() > 2
    is_blinded = reading.obstacle_chances[..., Obstacle.GLARE].max() > 1 / 2
    is_small = group.is_own.sum() <= LEFT_BEHIND_SHARE * most_squares
    return bool(is_small and not (is_played or is_blinded or group.kind is GroupKind.PART))


def _left_out(group: Group, reading: Reading, kingdoms: int) -> LeftOut | None:
    """Part of a kingdom is a neighbour's in a close photo, and a player's in one of the table."""
    outline = reading.corners[reading.filled].reshape(-1, 2)
    if group.kind is GroupKind.PART:
        return LeftOut.around(outline, needs_review=kingdoms > 1)
    may_play = group.chances[GroupKind.KINGDOM] > thresholds.POSSIBLE_PLAYER_CHANCE
    return LeftOut.around(outline, needs_review=True) if may_play else None


def read_table(photo: Photo, *, castle_required: bool = True) -> TableReading:
    """Read a photo. Without `castle_required`, as in the solitaire, the largest group counts."""
    read = {group: one for group in search(photo) if (one := read_group(photo, group))}
    largest_first = sorted(read, key=lambda group: -read[group].clear_squares)
    playing = [group for group in largest_first if group.kind is GroupKind.KINGDOM]
    most_squares = len(playing[0].found) if playing else 0
    scraps = [group for group in largest_first if _is_scrap(group, read[group], most_squares)]
    playing = [group for group in playing if group not in scraps]
    kingdoms = [read[group] for group in playing]
    if not castle_required:
        playing, kingdoms = largest_first, [read[group] for group in largest_first[:1]]
    elif not playing:
        playing = [group for group in largest_first if group.kind is GroupKind.PART][:1]
        kingdoms = [replace(read[group], causes=(Cause.CUT_OFF,)) for group in playing]
    if not kingdoms:
        raise ScorerError("no_kingdom", _NO_KINGDOM)
    others = [group for group in largest_first if group not in playing]
    left_out = (
        _left_out(group, read[group], len(kingdoms)) for group in others if group not in scraps
    )
    has_towns = any(one.probabilities[..., TOWN_KIND].max() > 1 / 2 for one in kingdoms)
    spares = (read[group] for group in others if group.kind is GroupKind.SPARE or group in scraps)
    return TableReading(
        with_photo_causes(kingdoms, castle_required),
        tuple(filter(None, left_out)),
        tuple(one for reading in spares for one in spare_dominoes(reading, has_towns=has_towns)),
    )
