"""A photo of the table that a front camera has flipped shows nobody new."""

import dataclasses
from collections.abc import Sequence

from scorer.game.stages import Stage
from scorer.game.twins import mirror_images
from scorer.table.boards import read_and_mended
from scorer.table.model import Table
from scorer.table.sightings import ReadPhoto


def without_mirror_images(
    table: Table, photos: Sequence[ReadPhoto]
) -> tuple[list[ReadPhoto], bool]:
    """The photos without the kingdoms that they only mirror, and whether there were any."""
    known = [read_and_mended(board)[1] for board in table.boards]
    kept, is_mirrored = [], False
    for photo in photos:
        shown = [Stage.of(one).kingdom for one in photo.found.readings]
        twins = mirror_images(shown, known)
        known += [one for index, one in enumerate(shown) if index not in twins]
        readings = tuple(
            one for index, one in enumerate(photo.found.readings) if index not in twins
        )
        if readings:
            kept.append(photo._replace(found=dataclasses.replace(photo.found, readings=readings)))
        is_mirrored |= bool(twins)
    return kept, is_mirrored
