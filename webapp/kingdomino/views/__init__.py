"""The game's routes: its page, and under it a blueprint for each thing that players change."""

from webapp.games.kinds import GameKind, register_kind
from webapp.kingdomino import dynasty, games, names, record, stored, undoing
from webapp.kingdomino.expansions import views as expansions
from webapp.kingdomino.views import (
    beginning,
    corners,
    edits,
    kingdoms,
    page,
    players,
    settings,
    totals,
)

blueprint = page.blueprint
for part in (beginning, kingdoms, corners, edits, players, settings, totals, expansions):
    blueprint.register_blueprint(part.blueprint)

register_kind(
    blueprint,
    GameKind(
        stored.KIND,
        lambda: "Kingdomino",
        "castle",
        page.show,
        record.results,
        default_name=names.default_name,
        undone=undoing.after_undo,
        deleting=dynasty.close_the_gap,
        restored=dynasty.rejoin,
        left=games.leave_game,
        dependents=dynasty.later_games,
        variant_title=record.variant_title,
    ),
)
