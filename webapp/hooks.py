"""The one way for a feature to add to a page that is not its own.

A feature has one template, `hooks/NAME.html`, with a macro for each place that it adds to. A page
marks such a place with `{{ hook("PLACE") }}`, and the macros see all that the page does.
"""

from collections.abc import Collection
from functools import cache
from pathlib import PurePosixPath

from flask import Flask
from jinja2 import Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup


def init_app(app: Flask) -> None:
    @cache
    def adding_to(place: str) -> dict[str, Template]:
        names = app.jinja_env.list_templates(filter_func=lambda name: name.startswith("hooks/"))
        templates = {PurePosixPath(name).stem: app.jinja_env.get_template(name) for name in names}
        return {name: one for name, one in templates.items() if hasattr(one.module, place)}

    @app.template_global()
    @pass_context
    def hook(page: Context, place: str, *args: object, only: Collection[str] | None = None) -> str:
        """What every feature adds here, or `only` those named, in order of name."""
        chosen = (one for name, one in adding_to(place).items() if only is None or name in only)
        macros = (getattr(one.make_module(page.get_all()), place) for one in chosen)
        return Markup().join(macro(*args) for macro in macros).strip()
