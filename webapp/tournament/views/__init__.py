"""The tournament's routes: its pages, and a blueprint for each thing that the organiser changes."""

from flask_babel import gettext as _

from webapp.games.kinds import GameKind, register_kind
from webapp.handling.context import store
from webapp.storage.store import Game
from webapp.tournament import stored, wording
from webapp.tournament.views import at_table, pages, players, rounds, settings

blueprint = pages.blueprint
for part in (settings, players, rounds, at_table):
    blueprint.register_blueprint(part.blueprint)


def _delete_tables(game: Game) -> None:
    for table_id in stored.table_ids(game):
        store().delete(table_id)


register_kind(
    blueprint,
    GameKind(
        stored.KIND,
        lambda: _("Tournament"),
        "crown",
        pages.show,
        results=lambda game: (),  # The tables hold them, and nobody's record counts them twice.
        deleting=_delete_tables,
        includes=stored.table_ids,
        caption=lambda game_id: wording.event_name(stored.event_of(store().get(game_id))),
    ),
)
