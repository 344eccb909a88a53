"""The result as an SVG with windows, through which its photos show.

The browser lays it over those photos, and turns the whole into pixels.
"""

import math
import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from flask import render_template
from flask_babel import gettext as _

from scorer.rules.kingdom import Terrain
from scorer.table.dynasty import Dynasty
from scorer.table.places import Picture
from scorer.table.players import RankedPlayer
from scorer.table.standings import TableStandings
from webapp.kingdomino import wording
from webapp.kingdomino.figures import KingdomFigure
from webapp.kingdomino.lettering import fitted, text_width
from webapp.kingdomino.picture_pieces import pieces_of
from webapp.kingdomino.scene import TablePhoto
from webapp.kingdomino.verdict import GameVerdict, verdict_of
from webapp.language.messages import translated
from webapp.storage.store import Game


class Sizes:
    """The picture's measurements, in its pixels. The template reads them too."""

    width, margin, gap, padding = 1080, 44, 24, 22
    header, rank_row, card_header, footer = 216, 62, 74, 66
    tallest_photo = 760
    term_row, term_text, swatch = 38, 22, 32


_NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SYMBOL = re.compile(r'<symbol id="([^"]+)".*?</symbol>\s*', re.S)


@dataclass(frozen=True)
class PlacedTerm:
    """A term of a kingdom's sum, below its board."""

    x: float
    row: int
    text: str
    terrain: Terrain | None


@dataclass(frozen=True)
class RankingBar:
    rank: int
    name: str
    colour: str | None
    points: int
    text: str


class PhotoWindow(NamedTuple):
    """Each box is left, top, width and height."""

    picture: Picture
    shown: list[float]
    """In the photo."""
    at: list[float]
    """In the picture of the result."""


class ResultPicture:
    def __init__(
        self,
        game: Game,
        standings: TableStandings,
        dynasty: Dynasty | None,
        scene: TablePhoto | None,
    ) -> None:
        self.game, self.standings, self.scene = game, standings, scene
        entries, self.width = standings.entries, Sizes.width
        self.verdict = verdict_of(standings, dynasty) or _lone_verdict(entries)
        self.windows = _windows(entries, scene)
        self.bars = _bars(standings, dynasty)
        self.ties = [] if dynasty and dynasty.decided else wording.tie_texts(standings)
        self.bars_top = Sizes.header + (self.windows[0].at[3] + Sizes.gap if self.windows else 0)
        ranking_height = len(self.bars) * Sizes.rank_row + len(self.ties) * Sizes.term_row
        cards_top = self.bars_top + (ranking_height + Sizes.gap if self.bars else 0)

        columns = min(len(entries), 2 if len(entries) in (2, 4) else 3) or 1
        card_width = min((Sizes.width - 2 * Sizes.margin + Sizes.gap) / columns - Sizes.gap, 680)
        room = card_width - 2 * Sizes.padding
        kingdoms = [entry.kingdom for entry in entries]
        self.square = room / max([5, *(max(one.width, one.height) for one in kingdoms)])
        self.board_height = self.square * max([1, *(one.height for one in kingdoms)])
        self.terms = [_placed_terms(entry, room) for entry in entries]
        term_rows = max((term.row + 1 for own in self.terms for term in own), default=0)
        card_height = Sizes.card_header + self.board_height + term_rows * Sizes.term_row
        self.card_size = card_width, card_height + Sizes.padding + 12
        step = self.card_size[1] + Sizes.gap
        self.card_places = [
            (
                _left_of(index, len(entries), columns, card_width),
                cards_top + index // columns * step,
            )
            for index in range(len(entries))
        ]
        self.height = round(cards_top + math.ceil(len(entries) / columns) * step + Sizes.footer)

    @property
    def address(self) -> str:
        """The picture itself: neither printing nor the share sheet would wait for a request."""
        return _data_address("image/svg+xml", self.svg().encode())

    def svg(self, photo: Callable[[str], bytes] | None = None) -> str:
        """Given the `photo` of each id, it holds them too, and needs no other file."""
        ids = {one.picture.photo for one in self.windows}
        svg = render_template(
            "kingdomino/picture.svg",
            **vars(self),
            photos={one: _data_address("image/jpeg", photo(one)) for one in ids if photo},
            total_text=wording.total_text,
            fitted=fitted,
            pieces_of=pieces_of,
            sizes=Sizes,
        )
        return _SYMBOL.sub(lambda m: m[0] if f'"#{m[1]}"' in svg else "", _NOT_IN_XML.sub("", svg))


def _data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _windows(entries: list[RankedPlayer], scene: TablePhoto | None) -> list[PhotoWindow]:
    """The photo of the table, or else each kingdom's own, side by side and equally tall."""
    shown = [(scene.picture, [*map(float, scene.view_box)])] if scene else []
    for entry in () if scene else entries:
        if overlay := KingdomFigure(entry).overlay:
            box = overlay.view_box(entry.layout.squares).split()
            shown.append((overlay.picture, [*map(float, box)]))
    shapes = [width / max(height, 1) for _picture, (_x, _y, width, height) in shown]
    gaps = Sizes.gap / 2 * (len(shown) - 1)
    tall = min((Sizes.width - 2 * Sizes.margin - gaps) / (sum(shapes) or 1), Sizes.tallest_photo)
    windows, left = [], (Sizes.width - tall * sum(shapes) - gaps) / 2
    for (picture, part), shape in zip(shown, shapes, strict=True):
        at = [left, Sizes.header, tall * shape, tall]
        windows.append(PhotoWindow(picture, part, [round(one, 1) for one in at]))
        left += tall * shape + Sizes.gap / 2
    return windows


def _lone_verdict(entries: list[RankedPlayer]) -> GameVerdict:
    if not entries:
        return GameVerdict(_("Score"), "", is_final=False)
    in_doubt = entries[0].needs_a_look
    return GameVerdict(entries[0].name, _("Needs a look") if in_doubt else "", not in_doubt)


def _bars(standings: TableStandings, dynasty: Dynasty | None) -> list[RankingBar]:
    """The ranking under the headline. A Dynasty's last game shows the three games' sums."""
    if dynasty and dynasty.decided:
        sign = "≈" if dynasty.in_doubt else "="
        return [
            RankingBar(
                line.rank,
                line.name,
                line.seat.colour,
                line.total,
                " + ".join(str(points or 0) for points in line.games) + f" {sign} {line.total}",
            )
            for line in dynasty.lines
        ]
    return [
        RankingBar(
            one.rank,
            one.name,
            one.seat.colour,
            0 if one.is_blinded else one.score.total,
            wording.total_text(one),
        )
        for one in standings.entries
        if standings.entries[1:]
    ]


def _left_of(index: int, count: int, columns: int, width: float) -> float:
    """The left edge of a kingdom's card, with each row of cards centred."""
    in_row = min(columns, count - index // columns * columns)
    return (Sizes.width - in_row * (width + Sizes.gap) + Sizes.gap) / 2 + index % columns * (
        width + Sizes.gap
    )


def _placed_terms(entry: RankedPlayer, room: float) -> list[PlacedTerm]:
    if entry.is_blinded:
        return []
    crowned = sorted((t for t in entry.score.territories if t.points), key=lambda t: -t.points)
    terms: list[tuple[str, Terrain | None]] = [(f"{t.size}×{t.crowns}", t.terrain) for t in crowned]
    terms += [
        (f"{translated(line.label)} {line.points:+}".replace(" -", " −"), None)
        for line in entry.score.lines
        if line.points
    ]
    placed, x, row = [], 0.0, 0
    for text, terrain in terms:
        width = text_width(text, Sizes.term_text * 0.92) + (Sizes.swatch if terrain else 0)
        if x and x + width > room:
            x, row = 0, row + 1
        placed.append(PlacedTerm(x, row, text, terrain))
        x += width + 22
    return placed
