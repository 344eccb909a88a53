"""The questions' routes."""

from flask import Blueprint

from webapp.questions import twins

blueprint = Blueprint(
    "questions",
    __name__,
    template_folder="templates",
    static_folder="static",
    url_prefix="/questions",
)
blueprint.register_blueprint(twins.blueprint)
