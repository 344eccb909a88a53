"""Lets a feature's folder add a part to a shared page, without editing that page."""

from functools import cache

from flask import Flask


def init_app(app: Flask) -> None:
    templates = cache(app.jinja_env.list_templates)

    @app.template_global()
    def hooked(hook: str) -> list[str]:
        """The names of all templates in any feature's `templates/hooks/HOOK`, in name order."""
        return [name for name in templates() if name.startswith(f"hooks/{hook}/")]
