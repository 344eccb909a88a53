"""The game's routes: its page, and a file for each thing that players change."""

from scorer.notation.grids import parse_square
from scorer.table.model import Table
from scorer.table.record import after_undo, check_table, people_of, results_of
from scorer.table.settings import everyone_is_in
from webapp.games.kinds import GameKind, register_kind
from webapp.kingdomino import figures, wording
from webapp.kingdomino.scene import cover_of
from webapp.kingdomino.sitting import KIND
from webapp.kingdomino.sitting import blueprint as blueprint
from webapp.kingdomino.views import (
    corners,
    counting,
    edits,
    files,
    kingdoms,
    origins,
    page,
    players,
    settings,
    tracing,
)

__all__ = [
    "corners",
    "counting",
    "edits",
    "files",
    "kingdoms",
    "origins",
    "players",
    "settings",
    "tracing",
]

blueprint.add_app_template_filter(figures.area)
blueprint.add_app_template_filter(figures.outline)
blueprint.add_app_template_global(wording.shown_total)
blueprint.add_app_template_global(parse_square)

register_kind(
    blueprint,
    GameKind(
        KIND,
        lambda: "Kingdomino",
        "castle",
        page.show,
        default_name=wording.default_name,
        undone=page.after_undo,
        left=everyone_is_in,
        variant_title=wording.variant_title,
        cover=cover_of,
        state=Table,
        results=results_of,
        people=people_of,
        check=check_table,
        after_undo=after_undo,
    ),
)
