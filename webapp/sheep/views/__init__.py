"""The game's routes: its page, and under it a blueprint for each thing that players change."""

from webapp.sheep.views import flock, page

blueprint = page.blueprint
blueprint.register_blueprint(flock.blueprint)
