"""A photo of the table, with each kingdom that was found in it and all that was left out."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scorer.table.boards import placed_photos
from scorer.table.model import Table, Unscored
from scorer.table.places import Picture
from scorer.table.players import RankedPlayer
from scorer.table.standings import TableStandings, standings_of
from scorer.vision.reading import Floats
from webapp.games.kinds import CoverPhoto
from webapp.games.overlay import Overlay
from webapp.kingdomino.lettering import shortened, text_width
from webapp.kingdomino.wording import shown_total

_MARGIN = 0.07
"""Of table around the kingdoms, as a share of their extent."""
_SHOWN_SIZE = np.array([354, 250])
"""About how large a phone shows it. Badges are measured in these pixels."""
_BADGE_HEIGHT, _PADDING, _NAME_SIZE, _TOTAL_SIZE = 30, 12, 13, 21
_LONGEST_NAME = 9
_AROUND = np.array([(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1), (0, 0)])


@dataclass(frozen=True)
class OutlinedKingdom:
    entry: RankedPlayer
    outline: str
    area: str
    points: Floats
    total: str


class Badge(NamedTuple):
    """A kingdom's name and total. Its middle is in the photo's pixels."""

    kingdom: OutlinedKingdom
    name: str
    width: float
    x: float
    y: float
    tail: str


@dataclass
class TablePhoto:
    picture: Picture
    kingdoms: list[OutlinedKingdom] = field(default_factory=list)
    left_out: list[Unscored] = field(default_factory=list)

    @property
    def missing(self) -> list[Unscored]:
        return [one for one in self.left_out if one.needs_review]

    def pixels(self, left_out: Unscored) -> Floats:
        return np.asarray(np.array(left_out.outline) * self.picture.size).round()

    @cached_property
    def view_box(self) -> list[int]:
        """Left, top, width and height. It holds all that is outlined, and is wider than tall."""
        size = np.array(self.picture.size, float)
        outlined = [*(one.points for one in self.kingdoms), *map(self.pixels, self.missing)]
        low, high = np.concatenate(outlined).min(axis=0), np.concatenate(outlined).max(axis=0)
        extent = high - low + 2 * _MARGIN * (high - low).max()
        extent = np.maximum(extent, (1.3 * extent[1], extent[0] / 1.9)).clip(1, size)
        corner = ((low + high - extent) / 2).clip(0, size - extent)
        return [round(float(value)) for value in (*corner, *extent)]

    @property
    def scale(self) -> float:
        """How many of the photo's pixels make one of the screen's."""
        return round(float((self.view_box[2:] / _SHOWN_SIZE).max()), 3)

    @cached_property
    def badges(self) -> list[Badge]:
        """Each beside its kingdom, where it hides least of the kingdoms and of the other badges."""
        taken = [(one.points.min(axis=0), one.points.max(axis=0)) for one in self.kingdoms]
        badges = []
        for one, (low, high) in zip(self.kingdoms, taken[:], strict=True):
            name = shortened(one.entry.name, _LONGEST_NAME)
            width = 0.85 * text_width(name, _NAME_SIZE) + 0.9 * text_width(one.total, _TOTAL_SIZE)
            half = np.array([width / 2 + _PADDING, _BADGE_HEIGHT / 2])
            middle = self._clearest(low, high, half * self.scale, np.array(taken))
            # Counted several times, since a total must stay readable.
            taken += [(middle - half * self.scale, middle + half * self.scale)] * 5
            tail = _tail(((low + high) / 2 - middle) / self.scale, half)
            x, y = middle.round().tolist()
            badges.append(Badge(one, name, round(2 * half[0]), x, y, tail))
        return badges

    def _clearest(self, low: Floats, high: Floats, half: Floats, taken: Floats) -> Floats:
        """The middle for a badge of the kingdom between `low` and `high`."""
        corner, extent = np.array(self.view_box[:2]), np.array(self.view_box[2:])
        room = half + np.array([2, 12]) * self.scale  # The winner's has a crown on top.
        middles = (low + high) / 2 + _AROUND * ((high - low) / 2 + 0.9 * half)
        middles = middles.clip(corner + room, corner + extent - room)[:, None]
        lows, highs = taken[:, 0], taken[:, 1]
        shared = (np.minimum(middles + half, highs) - np.maximum(middles - half, lows)).clip(0)
        hidden = (shared.prod(axis=2) / (highs - lows + 1).prod(axis=1)).sum(axis=1)
        apart = np.abs(middles[:, 0] - (low + high) / 2).sum(axis=1) / extent[0]
        return middles[(hidden + apart / 2).argmin(), 0]


def _tail(towards: Floats, half: Floats) -> str:
    """A small arrowhead on a badge's edge, which points at its kingdom."""
    base = towards.clip(-half + [14, 4], half - [14, 4])
    way = (towards - base) / max(float(np.hypot(*(towards - base))), 1)
    across = way[::-1] * [7, -7]
    length = 22 if abs(way[0]) > abs(way[1]) else 13
    corners = np.array([base - across, base + way * length, base + across]).round(1)
    return f"M{' '.join(map(str, corners.flat))}z"


def table_photos(standings: TableStandings) -> list[TablePhoto]:
    by_photo: dict[str, TablePhoto] = {}

    def of(picture: Picture) -> TablePhoto:
        return by_photo.setdefault(picture.photo, TablePhoto(picture))

    for entry in standings.shown_order:
        places = list(entry.layout.squares)
        for photo in placed_photos(entry.board) if places else ():
            overlay = Overlay(photo.picture, photo.places)
            shape = overlay.outline(places), overlay.area(places), overlay.points(places)
            total = shown_total(standings, entry, short=True)
            of(photo.picture).kingdoms.append(OutlinedKingdom(entry, *shape, total))
    for one in standings.table.left_out:
        of(one.picture).left_out.append(one)
    return list(by_photo.values())


def whole_table(standings: TableStandings, photos: list[TablePhoto]) -> TablePhoto | None:
    """A photo that shows every kingdom of the game, where it has several."""
    drawn = sum(not entry.result.is_bare_total for entry in standings.entries)
    whole = (one for one in photos if len(one.kingdoms) >= max(drawn, 2))
    return max(whole, key=lambda one: bool(one.missing), default=None)


def cover_of(table: Table) -> CoverPhoto | None:
    """The photo with the most kingdoms, or else the leader's."""
    shown = [one for one in table_photos(standings_of(table)) if one.kingdoms]
    best = max(shown, key=lambda one: len(one.kingdoms), default=None)
    return CoverPhoto(best.picture.photo, best.view_box) if best else None
