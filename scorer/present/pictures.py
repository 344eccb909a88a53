"""The picture that `draw()` gives for each kind of result."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import singledispatch

from PIL import Image

from scorer.common.errors import ScorerError
from scorer.game.results import GameResult, KingdomResult, ScoreResult
from scorer.present.annotate import annotate, caption_of, close_up
from scorer.present.board import draw_board, draw_grid
from scorer.present.field import draw_field
from scorer.present.hindsight import best_text, better_result
from scorer.present.lettering import Line, captioned
from scorer.present.palette import DOUBT, INK, PAPER
from scorer.present.wording import sheep_verdict_text, solitaire_text, verdict_text
from scorer.sheep.result import SheepResult
from scorer.solitaire.result import SolitaireResult
from scorer.vision.decode.photo import open_photo

_CLOSE_UP, _TEXT = 800, 22


@singledispatch
def picture_of(result: object) -> Image.Image:
    raise TypeError(f"{type(result).__name__} has no picture.")


@picture_of.register
def _kingdom(result: KingdomResult, name: str = "") -> Image.Image:
    # A photo that has been moved since leaves the drawn board.
    with suppress(ScorerError):
        if result.photo is not None:
            image = close_up(open_photo(result.photo), result, _CLOSE_UP)
            return captioned(image, caption_of(result, name), _TEXT)
    return captioned(draw_board(result), caption_of(result, name), _TEXT)


@picture_of.register
def _score(result: ScoreResult) -> Image.Image:
    with suppress(ScorerError):
        if result.photo is not None:
            return annotate(open_photo(result.photo), result.kingdoms, result.left_out)
    panels = [_kingdom(one) for one in result.kingdoms]
    return sheet_of(panels, [(result.error.message, DOUBT)] if result.error else [])


@picture_of.register
def _game(game: GameResult) -> Image.Image:
    panels = [_kingdom(one.result, f"{one.rank}. {one.player}") for one in game.ranking]
    return sheet_of(panels, [(verdict_text(game), INK), *((text, DOUBT) for text in game.warnings)])


@picture_of.register
def _solitaire(result: SolitaireResult) -> Image.Image:
    panels = []
    for era in result.eras:
        lines = [(f"Era {era.score.number}: {era.score.points}", INK)]
        lines += [(text, DOUBT) for text in (*era.warnings, *era.doubts)]
        panels.append(captioned(draw_grid(era.seen.table), lines, _TEXT))
    return sheet_of(panels, [(solitaire_text(result), INK)])


@picture_of.register
def _sheep(result: SheepResult) -> Image.Image:
    lines = [(f"{one.rank}. {one.colour.capitalize()}: {one.total}", INK) for one in result.ranking]
    lines += [(sheep_verdict_text(result), INK), *((one.message, DOUBT) for one in result.notes)]
    return sheet_of([draw_field(result.field)] if result.field else [], lines)


def best_picture(results: Sequence[KingdomResult]) -> Image.Image | None:
    """Each kingdom beside its best layout. It is `None` when none of them has a better one."""
    panels = []
    for result in results:
        if better := better_result(result):
            panels.append(
                captioned(draw_board(result), [(f"As built: {result.total}", INK)], _TEXT)
            )
            panels.append(captioned(draw_board(better), [(best_text(result), INK)], _TEXT))
    return sheet_of(panels, [], columns=2) if panels else None


def sheet_of(panels: Sequence[Image.Image], lines: Sequence[Line], columns: int = 0) -> Image.Image:
    """The panels in rows, with the lines below them all."""
    columns = columns or (len(panels) if len(panels) < 4 else math.ceil(math.sqrt(len(panels))))
    width = max((panel.width for panel in panels), default=0) + _TEXT * (columns > 1)
    rows = [panels[start : start + columns] for start in range(0, len(panels), columns or 1)]
    heights = [max(panel.height for panel in row) for row in rows]
    sheet = Image.new("RGB", (columns * width, sum(heights)), PAPER)
    for number, row in enumerate(rows):
        for column, panel in enumerate(row):
            sheet.paste(panel, (column * width + (width - panel.width) // 2, sum(heights[:number])))
    return captioned(sheet, lines, round(_TEXT * 1.3)) if lines else sheet
