"""The routes that tap pieces in: a blueprint for each expansion, and one for covered squares."""

from flask import Blueprint

from scorer.rules.expansions import EXPANSIONS
from webapp.kingdomino.expansions.parts import page_parts
from webapp.kingdomino.expansions.views import (
    court,
    covered,
    giants,
    lost_treasures,
    queendomino,
    ruleset,
)

blueprint = Blueprint(
    "expansions",
    "webapp.kingdomino.expansions",
    template_folder="templates",
    static_folder="static",
    static_url_path="/expansions/static",
)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(EXPANSIONS=EXPANSIONS))
blueprint.add_app_template_global(page_parts)
blueprint.register_blueprint(ruleset.blueprint)
blueprint.register_blueprint(queendomino.blueprint)
for views in (covered, giants, court, lost_treasures):
    blueprint.register_blueprint(
        views.blueprint, url_prefix=f"/<game_id>/players/<player_id>/{views.blueprint.name}"
    )
