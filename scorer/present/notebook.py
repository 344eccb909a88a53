"""A result in a notebook: its summary, and its picture with the sums."""

from html import escape

from scorer.game.results import GameResult, KingdomResult, ScoreResult
from scorer.present.embedding import data_url
from scorer.present.pictures import picture_of
from scorer.present.wording import sum_text

_MOST_BYTES = 300_000
_PIXELS_PER_POINT = 1.6


def html_of(result: object) -> str:
    image, title = picture_of(result), escape(repr(result)[1:-1])
    rows = "".join(
        f"<tr><th>{escape(name)}</th><td style='text-align:left'>{escape(sum_text(one))}</td></tr>"
        for name, one in _named_kingdoms(result)
    )
    return (
        f"<div><p><b>{title}</b></p><table>{rows}</table>"
        f'<img alt="{title}" width="{round(image.width / _PIXELS_PER_POINT)}" '
        f'style="max-width:100%" src="{data_url(image, _MOST_BYTES)}"></div>'
    )


def _named_kingdoms(result: object) -> list[tuple[str, KingdomResult]]:
    if isinstance(result, GameResult):
        return [(f"{one.rank}. {one.player}", one.result) for one in result.ranking]
    if isinstance(result, ScoreResult):
        return [(one.castle_colour or "", one) for one in result.kingdoms]
    return [(result.castle_colour or "", result)] if isinstance(result, KingdomResult) else []
