"""The result as one SVG that needs no other file. The browser turns it into pixels."""

import math
import re
import unicodedata
from dataclasses import dataclass

from flask import render_template
from flask_babel import gettext as _

from scorer.rules.kingdom import Terrain
from scorer.table.dynasty import Dynasty
from scorer.table.standings import RankedPlayer, TableStandings
from webapp.kingdomino import wording
from webapp.kingdomino.picture_pieces import pieces_of
from webapp.kingdomino.verdict import GameVerdict, verdict_of
from webapp.language.messages import translated


class Sizes:
    """The picture's measurements, in its pixels. The template reads them too."""

    width, margin, gap, padding = 1080, 44, 24, 22
    header, rank_row, card_header, footer = 216, 62, 74, 66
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


def result_svg(standings: TableStandings, dynasty: Dynasty | None = None) -> str:
    entries = standings.entries
    columns = min(len(entries), 2 if len(entries) < 5 else 3) or 1
    card_width = min((Sizes.width - 2 * Sizes.margin + Sizes.gap) / columns - Sizes.gap, 680)
    room = card_width - 2 * Sizes.padding
    kingdoms = [entry.kingdom for entry in entries]
    square = room / max([5, *(max(one.width, one.height) for one in kingdoms)])
    board_height = square * max([1, *(one.height for one in kingdoms)])
    terms = [_placed_terms(entry, room) for entry in entries]
    term_rows = max((term.row + 1 for own in terms for term in own), default=0)
    card_height = Sizes.card_header + board_height + term_rows * Sizes.term_row + Sizes.padding + 12
    bars = _bars(standings, dynasty)
    ties = [] if dynasty and dynasty.decided else wording.tie_texts(standings)
    ranking_height = len(bars) * Sizes.rank_row + len(ties) * Sizes.term_row + Sizes.gap
    cards_top = Sizes.header + (ranking_height if bars else 0)
    step = card_height + Sizes.gap
    svg = render_template(
        "kingdomino/picture.svg",
        standings=standings,
        verdict=verdict_of(standings, dynasty) or _lone_verdict(entries),
        bars=bars,
        total_text=wording.total_text,
        ties=ties,
        terms=terms,
        square=square,
        board_height=board_height,
        card_size=(card_width, card_height),
        card_places=[
            (
                _left_of(index, len(entries), columns, card_width),
                cards_top + index // columns * step,
            )
            for index in range(len(entries))
        ],
        height=round(cards_top + math.ceil(len(entries) / columns) * step + Sizes.footer),
        fitted=fitted,
        pieces_of=pieces_of,
        sizes=Sizes,
    )
    return _SYMBOL.sub(lambda m: m[0] if f'"#{m[1]}"' in svg else "", _NOT_IN_XML.sub("", svg))


def text_width(text: str, size: float) -> float:
    """Estimate a text's width on the high side, since only the browser knows its fonts."""
    return size * sum(map(_letter_width, text))


def fitted(text: str, size: float, room: float) -> float:
    """The font size, at most `size`, at which the text fits."""
    return round(min(size, room / max(text_width(text, 1), 1)), 1)


def _letter_width(letter: str) -> float:
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.12
    return 0.36 if letter in " .,:'ijlI" else 0.8 if letter.isupper() else 0.66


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
        RankingBar(one.rank, one.name, one.seat.colour, one.score.total, wording.total_text(one))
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
