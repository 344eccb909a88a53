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


def _has_played_castle(reading: Reading) -> bool:
    has_castle = reading.probabilities[..., CASTLE_KIND].max() > SURE_CHANCE
    return bool(has_castle and reading.sure_places.sum() > 2)


def _kind_of(group: Group, reading: Reading, most_squares: int) -> GroupKind:
    """The survey's answer, mended by the classifier, which tells a castle from a king far better.

    `most_squares` is the size of the largest kingdom in known artwork, or 0. Players lay in turn,
    and from one box, so a group that is far smaller or shows no known faces is none of theirs.
    """
    size = group.is_own.sum()
    if group.kind is GroupKind.SPARE:
        is_played = _has_played_castle(reading) and size > thresholds.SPARE_CASTLE_SQUARES
        return GroupKind.KINGDOM if is_played else GroupKind.SPARE
    is_blinded = (reading.obstacle_chances[..., Obstacle.GLARE] > 1 / 2).sum() > size / 2
    if group.kind is GroupKind.PART or is_blinded or _has_played_castle(reading):
        return group.kind
    has_no_castle = not reading.colour_chances
    is_illegible = reading.sure_places.sum() <= LEFT_BEHIND_SHARE * size
    may_be_a_row = size <= thresholds.DRAFT_ROW_SQUARES or group.chances.max() < SURE_CHANCE
    is_unlike = sum((has_no_castle, is_illegible, may_be_a_row)) > 1
    is_scrap = size <= LEFT_BEHIND_SHARE * most_squares
    return GroupKind.SPARE if most_squares and (is_unlike or is_scrap) else GroupKind.KINGDOM


def _left_out(group: Group, reading: Reading, kingdoms: int) -> LeftOut | None:
    """Part of a kingdom is a neighbour's in a close photo, and a player's in one of the table."""
    outline = reading.corners[reading.filled].reshape(-1, 2)
    size, sure, few = group.is_own.sum(), reading.sure_places.sum(), thresholds.SPARE_CASTLE_SQUARES
    has_castle = reading.probabilities[..., CASTLE_KIND].max() > 1 / 2
    if group.kind is GroupKind.PART:
        return LeftOut.around(
            outline, needs_review=bool(kingdoms > 1 or (has_castle and sure >= few))
        )
    may_play = group.chances[GroupKind.KINGDOM] > thresholds.POSSIBLE_PLAYER_CHANCE
    may_play &= size > thresholds.DRAFT_ROW_SQUARES or (has_castle and (size >= few or sure >= 2))
    is_asked = may_play or _has_played_castle(reading)
    return LeftOut.around(outline, needs_review=True) if is_asked else None


def read_table(photo: Photo, *, castle_required: bool = True) -> TableReading:
    """Read a photo. Without `castle_required`, as in the solitaire, the largest group counts."""
    read = {group: one for group in search(photo) if (one := read_group(photo, group, group.kind))}
    largest_first = sorted(read, key=lambda group: -read[group].clear_squares)
    known = (one for one in read if read[one].sure_places.sum() > one.is_own.sum() / 2)
    most_squares = max(
        (len(one.found) for one in known if one.kind is GroupKind.KINGDOM), default=0
    )
    kinds = {group: _kind_of(group, read[group], most_squares) for group in read}
    playing = [group for group in largest_first if kinds[group] is GroupKind.KINGDOM]
    playing = playing or [one for one in largest_first if one.kind is GroupKind.KINGDOM][:1]
    for group in playing:
        if group.kind is GroupKind.SPARE:
            read[group] = read_group(photo, group, GroupKind.KINGDOM) or read[group]
    kingdoms = [read[group] for group in playing]
    if not castle_required:
        playing, kingdoms = largest_first, [read[group] for group in largest_first[:1]]
    elif not playing:
        playing = [group for group in largest_first if group.kind is GroupKind.PART][:1]
        kingdoms = [replace(read[group], causes=(Cause.CUT_OFF,)) for group in playing]
    if not kingdoms:
        raise ScorerError("no_kingdom", _NO_KINGDOM)
    others = [group for group in largest_first if group not in playing]
    left_out = (_left_out(group, read[group], len(kingdoms)) for group in others)
    has_towns = any(one.probabilities[..., TOWN_KIND].max() > 1 / 2 for one in kingdoms)
    spares = (read[group] for group in others if kinds[group] is GroupKind.SPARE)
    return TableReading(
        with_photo_causes(kingdoms, castle_required),
        tuple(filter(None, left_out)),
        tuple(one for reading in spares for one in spare_dominoes(reading, has_towns=has_towns)),
    )
