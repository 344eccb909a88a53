"""Puts each typed correction in the place of the photographed kingdom that it corrects."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.common.messages import Message
from scorer.game.entries import Entry
from scorer.game.found import Correction, Found
from scorer.game.names import name_in
from scorer.game.results import Notice
from scorer.game.settling import SettledKingdom, settle_without, was_misread
from scorer.game.stages import SHARE_CORRECTED
from scorer.game.twins import align, share_agreeing
from scorer.rules.options import Options

_TWO_CORRECTIONS = Message("{one} and {other} correct one kingdom. Keep one.")
_UNLIKE_BUT_SCORED = Message(
    "{correction} looks like no kingdom in {photo}, but was scored as its correction."
)
_UNLIKE_AND_ADDED = Message(
    "{correction} looks like no kingdom in {photo}, and was added. "
    "If it is another player, name it {name}; if not, give it its kingdom's number."
)


def apply_corrections(
    inputs: Sequence[Found], kingdoms: Sequence[SettledKingdom], notices: list[Notice]
) -> list[Entry]:
    """An entry for each correction, and for each photographed kingdom that has none."""
    read = [
        Entry(one.settled.kingdom, {view.photo: view.kingdom + 1 for view in one.views}, one)
        for one in kingdoms
    ]
    corrected: list[Entry] = []
    for index, found in enumerate(inputs):
        for correction in found.corrections:
            entry = _replace_most_alike(read, corrected, index, correction)
            entry = entry or _replace_by_number(read, found, index, correction, notices)
            rivals = (one.correction for one in corrected if entry.seen and one.seen is entry.seen)
            for rival in filter(None, rivals):
                message = _TWO_CORRECTIONS.filled(one=rival.source, other=correction.source)
                notices.append(Notice(message, needs_review=True))
            corrected.append(entry)
    return corrected + [entry for entry in read if entry.numbers]


def settle_again(
    entries: Sequence[Entry], kingdoms: Sequence[SettledKingdom], options: Options
) -> list[Entry]:
    """The entries, after the kingdoms that were misread or not counted have left the box."""
    sound = {
        id(one.seen)
        for one in entries
        if one.seen and not (one.correction and was_misread(one.seen.settled.kingdom, one.kingdom))
    }
    misread = [index for index, one in enumerate(kingdoms) if id(one) not in sound]
    again = dict(zip(map(id, kingdoms), settle_without(misread, kingdoms, options), strict=True))
    return [
        replace(one, kingdom=again[id(one.seen)].settled.kingdom, seen=again[id(one.seen)])
        if one.is_read
        else one
        for one in entries
    ]


def _replace_most_alike(
    read: list[Entry], corrected: Sequence[Entry], index: int, correction: Correction
) -> Entry | None:
    """If the correction resembles a kingdom of input `index`, take that one out of `read`."""
    shares = [
        (share_agreeing(entry.seen.settled.kingdom, correction.kingdom), entry, entry.seen)
        for entry in (*read, *corrected)
        if entry.seen and index in entry.numbers
    ]
    share, entry, seen = max(shares, key=lambda fit: fit[0], default=(0, None, None))
    if not (entry and seen and share >= SHARE_CORRECTED):
        return None
    read[:] = [one for one in read if one is not entry]
    _agreeing, pose = align(seen.settled.kingdom, correction.kingdom)
    return Entry(correction.kingdom, entry.numbers, seen, correction, pose)


def _replace_by_number(
    read: list[Entry], found: Found, index: int, correction: Correction, notices: list[Notice]
) -> Entry:
    """Place a correction that resembles no kingdom of its photo by the number in its name.

    It replaces only this photo's view, so other photos of what was read there still count.
    """
    count = len(found.readings)
    number = correction.number or (count + 1 if count > 1 else 1)
    files = {"correction": correction.source, "photo": found.source}
    if number <= count:
        notices.append(Notice(_UNLIKE_BUT_SCORED.filled(**files)))
    elif correction.number is None and count:
        message = _UNLIKE_AND_ADDED.filled(**files, name=f"{name_in(found.source)}.{number}.txt")
        notices.append(Notice(message, needs_review=True))
    for position, one in enumerate(read):
        if one.numbers.get(index) == number:
            numbers = {other: n for other, n in one.numbers.items() if other != index}
            read[position] = replace(one, numbers=numbers)
    return Entry(correction.kingdom, {index: number}, correction=correction)
