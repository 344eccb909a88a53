"""A photo of the table, with each kingdom that was found in it and all that was left out."""

from dataclasses import dataclass, field

import numpy as np

from scorer.table.boards import placed_photos
from scorer.table.model import Unscored
from scorer.table.places import Picture
from scorer.table.standings import RankedPlayer, TableStandings
from scorer.vision.reading import Floats
from webapp.games.overlay import Overlay

_MARGIN = 0.06
"""Of table around the kingdoms, as a share of their extent."""


@dataclass(frozen=True)
class OutlinedKingdom:
    entry: RankedPlayer
    outline: str
    area: str
    points: Floats

    @property
    def centre(self) -> list[float]:
        return list(self.points.mean(axis=0).round())


@dataclass
class Overview:
    picture: Picture
    kingdoms: list[OutlinedKingdom] = field(default_factory=list)
    left_out: list[Unscored] = field(default_factory=list)

    @property
    def missing(self) -> list[Unscored]:
        return [one for one in self.left_out if one.needs_review]

    def pixels(self, left_out: Unscored) -> Floats:
        return np.asarray(np.array(left_out.outline) * self.picture.size).round()

    @property
    def view_box(self) -> list[float]:
        """Left, top, width and height. It holds all that is outlined, and is never very tall."""
        size = np.array(self.picture.size, float)
        outlined = [*(one.points for one in self.kingdoms), *map(self.pixels, self.left_out)]
        low, high = np.concatenate(outlined).min(axis=0), np.concatenate(outlined).max(axis=0)
        extent = high - low + 2 * _MARGIN * (high - low).max()
        extent = np.maximum(extent, (1.3 * extent[1], extent[0] / 3)).clip(1, size)
        corner = ((low + high - extent) / 2).clip(0, size - extent)
        return [round(float(value)) for value in (*corner, *extent)]


def overviews(standings: TableStandings) -> list[Overview]:
    """Of the photos that show more than one kingdom, or may do."""
    by_photo: dict[str, Overview] = {}

    def of(picture: Picture) -> Overview:
        return by_photo.setdefault(picture.photo, Overview(picture))

    for entry in standings.entries:
        places = list(entry.layout.squares)
        for photo in placed_photos(entry.board) if places else ():
            overlay = Overlay(photo.picture, photo.places)
            shape = overlay.outline(places), overlay.area(places), overlay.points(places)
            of(photo.picture).kingdoms.append(OutlinedKingdom(entry, *shape))
    for one in standings.table.left_out:
        of(one.picture).left_out.append(one)
    return [one for one in by_photo.values() if one.missing or len(one.kingdoms) > 1]
