"""Who plays in a game: one kingdom for each player, and what each player is called."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorer.common.messages import Message
from scorer.game.corrections import apply_corrections
from scorer.game.entries import Entry
from scorer.game.found import Found
from scorer.game.names import name_in, told_apart
from scorer.game.results import Notice
from scorer.game.settling import SettledKingdom
from scorer.rules.legality import same_kingdom

_MAIN_KINGDOM = Message("The photo shows {count} kingdoms. The main one is {player}'s.")
_CHECK_MAIN_KINGDOM = Message("{notice} Check that it is the right one.")
_TWO_KINGDOMS = Message("{player} has two kingdoms. {one} was counted, and {other} was not.")


def keep_own_kingdom(found: Found) -> Found:
    """Drop the neighbours' kingdoms from a photo that is known to be one player's."""
    if found.player is None or len(found.readings) < 2:
        return found
    from scorer.vision.framing import may_be_cut_off

    main, *others = found.readings
    rivals = (not may_be_cut_off(one) or one.filled.sum() >= main.filled.sum() for one in others)
    notice = Notice(_MAIN_KINGDOM.filled(count=len(found.readings), player=found.player))
    if not found.corrections and any(rivals):
        notice = Notice(_CHECK_MAIN_KINGDOM.filled(notice=notice.message), needs_review=True)
    return replace(found, readings=(main,), notices=(*found.notices, notice))


def line_up(
    inputs: Sequence[Found], kingdoms: Sequence[SettledKingdom]
) -> tuple[list[Entry], list[Notice]]:
    """The game's kingdoms in the order of the inputs, and notices of anything odd about them."""
    notices: list[Notice] = []
    entries = [Entry(one.typed, {index: 1}) for index, one in enumerate(inputs) if one.typed]
    entries += apply_corrections(inputs, kingdoms, notices)
    entries.sort(key=lambda entry: (entry.source, entry.numbers[entry.source]))
    return _one_for_each_player(inputs, entries, notices), notices


def player_names(inputs: Sequence[Found], entries: Sequence[Entry]) -> list[str]:
    """Each player's name: the one given, else that of a file with one kingdom, else a colour."""
    shared = Counter(index for entry in entries for index in entry.numbers)
    shared |= Counter({index: len(found.readings) for index, found in enumerate(inputs)})
    names = []
    for position, entry in enumerate(entries, start=1):
        found = inputs[entry.source]
        is_file = found.source and not (found.source[0] == "<" and found.source[-1] == ">")
        if found.player is not None:
            names.append(found.player)
        elif is_file and shared[entry.source] == 1:
            names.append(name_in(found.source))
        else:
            names.append((entry.castle_colour(inputs) or f"player {position}").capitalize())
    return told_apart(names)


def _one_for_each_player(
    inputs: Sequence[Found], entries: Sequence[Entry], notices: list[Notice]
) -> list[Entry]:
    """Keep one kingdom for each named player, preferring a typed one to a photographed one."""
    kept: dict[str | int, Entry] = {}
    for position, entry in sorted(enumerate(entries), key=lambda both: both[1].is_read):
        player = inputs[entry.source].player
        first = kept.setdefault(position if player is None else player, entry)
        same_total = inputs[first.source].bare_total == inputs[entry.source].bare_total
        if first is not entry and not (same_total and same_kingdom(first.kingdom, entry.kingdom)):
            one, other = ((e.correction or inputs[e.source]).source for e in (first, entry))
            message = _TWO_KINGDOMS.filled(player=player, one=one, other=other)
            notices.append(Notice(message, needs_review=True))
    counted = {id(entry) for entry in kept.values()}
    return [entry for entry in entries if id(entry) in counted]
