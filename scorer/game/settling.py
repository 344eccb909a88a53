"""Settling: choosing, for all the photos of a game, the likeliest kingdoms that one box allows."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scorer.game.found import Found
from scorer.game.stages import Shown
from scorer.game.twins import align
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.reading import LeftOut, Reading
    from scorer.vision.review.settle import Settled
    from scorer.vision.solve.views import KingdomView, MergedKingdom


@dataclass(frozen=True)
class SettledKingdom:
    """One photographed kingdom: all its views merged, and what the box made of them."""

    settled: "Settled"
    merged: "MergedKingdom"

    @property
    def views(self) -> "tuple[KingdomView, ...]":
        """Where the photos show it. Each view's `photo` is an index into the inputs."""
        return self.merged.views


def settle_inputs(
    inputs: Sequence[Found], options: Options, outgrown: Collection[Shown] = ()
) -> list[SettledKingdom]:
    """Each photographed kingdom once, read from all the photos that show it.

    Two readings are never merged if they come from one photo, or from different named players.
    The readings that are `outgrown` are left out.
    """
    by_player: dict[str | None, list[list[Shown]]] = defaultdict(list)
    for index, found in enumerate(inputs):
        shown = [(index, n) for n in range(len(found.readings)) if (index, n) not in outgrown]
        if shown:
            by_player[found.player].append(shown)
    if not by_player:
        return []
    from scorer.vision.solve.views import merge_views

    merged = []
    for player, photos in by_player.items():
        readings = [[inputs[index].readings[n] for index, n in shown] for shown in photos]
        for one in merge_views(readings, one_owner=player is not None):
            places = ((view, *photos[view.photo][view.kingdom]) for view in one.views)
            views = tuple(replace(view, photo=index, kingdom=n) for view, index, n in places)
            merged.append(replace(one, views=views))
    merged.sort(key=lambda one: (one.views[0].photo, one.views[0].kingdom))
    settled = _settle(merged, _options_for(merged, options))
    return [SettledKingdom(*both) for both in zip(settled, merged, strict=True)]


def are_one_kingdom(readings: "Sequence[Reading]") -> bool:
    """Whether readings from different photos, said to be one player's, can be merged."""
    from scorer.vision.solve.views import merge_views

    return len(merge_views([[reading] for reading in readings], one_owner=True)) == 1


def was_misread(read: Kingdom, corrected: Kingdom) -> bool:
    """Whether a correction changes any square, rather than only turning it or adding pieces."""
    return align(read, corrected)[0] < max(len(list(one.squares())) for one in (read, corrected))


def settle_without(
    misread: Collection[int], kingdoms: Sequence[SettledKingdom], options: Options
) -> list[SettledKingdom]:
    """Settle the kingdoms again, leaving those at the indexes in `misread` out of the box.

    A misread kingdom may have used up a domino that another player has, so what was deduced from
    it is discarded. The castles keep their colours, since a misread square says nothing of them.
    """
    kingdoms = list(kingdoms)
    if misread:
        sound = [index for index in range(len(kingdoms)) if index not in misread]
        options = _options_for([one.merged for one in kingdoms], options)
        again = _settle([kingdoms[index].merged for index in sound], options)
        for index, settled in zip(sound, again, strict=True):
            coloured = replace(settled, castle_colour=kingdoms[index].settled.castle_colour)
            kingdoms[index] = replace(kingdoms[index], settled=coloured)
    return kingdoms


def still_left_out(
    inputs: Sequence[Found], kingdoms: Sequence[SettledKingdom]
) -> "list[tuple[LeftOut, ...]]":
    """For each input, the things like a kingdom that neither it nor another photo could read."""
    if not any(found.left_out for found in inputs):
        return [()] * len(inputs)
    from scorer.vision.solve.views import found_elsewhere

    photos, merged = [found.readings for found in inputs], [one.merged for one in kingdoms]
    return [
        tuple(one for one in found.left_out if not found_elsewhere(one.outline, i, photos, merged))
        for i, found in enumerate(inputs)
    ]


def _options_for(kingdoms: "Sequence[MergedKingdom]", options: Options) -> Options:
    from scorer.game.rulesets import options_for_readings

    return options_for_readings([one.reading for one in kingdoms], options)


def _settle(kingdoms: "Sequence[MergedKingdom]", options: Options) -> "list[Settled]":
    if not kingdoms:
        return []
    from scorer.vision.review.settle import settle

    # The camera knows only Kingdomino's castles, so in another game it may name one wrongly.
    return [
        one if one.castle_colour in options.castle_colours else replace(one, castle_colour=None)
        for one in settle([one.reading for one in kingdoms], options.box, options.size)
    ]
