"""The game's routes: its page, and under it a blueprint for each thing that players change."""

from webapp.solitaire.views import eras, page

blueprint = page.blueprint
blueprint.register_blueprint(eras.blueprint)
