"""The game's routes: its page, and under it a blueprint for each thing that players change."""

from webapp.kingdomino.views import edits, kingdoms, page, players, settings

blueprint = page.blueprint
blueprint.register_blueprint(kingdoms.blueprint)
blueprint.register_blueprint(edits.blueprint)
blueprint.register_blueprint(players.blueprint)
blueprint.register_blueprint(settings.blueprint)
