"""Compiles the templates, and draws the pages that show before Python has started, into /out."""

import importlib
import json
import sys
from pathlib import Path

_ROOT = "/the-root"


def prerender() -> None:
    importlib.invalidate_caches()  # The folders were mounted after Python had looked for them.
    at_first = set(sys.modules)
    from flask import render_template, url_for
    from werkzeug.test import Client, create_environ

    from phone.host.app import phone_app
    from phone.host.early import STARTING_MODULES
    from webapp.language.catalogues import LANGUAGES

    app = phone_app("/data")
    app.add_url_rule("/starting", "starting", lambda: render_template("host/starting.html"))
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    with app.request_context(create_environ()):
        folders = {
            url_for(f"{name}.static".lstrip("."), filename="").strip("/"): part.static_folder
            for name, part in {"": app, **app.blueprints}.items()
            if part.has_static_folder
        }
    paths = sorted({rule.rule.split("/")[1] for rule in app.url_map.iter_rules()})
    Path("/out/routes.json").write_text(json.dumps({"static": folders, "paths": paths}))
    for language in LANGUAGES:
        for path, name in (("/", "index"), ("/starting", "starting")):
            headers = {"Accept-Language": language}
            page = Client(app).get(path, f"http://localhost{_ROOT}", headers=headers)
            if page.status_code != 200:
                raise RuntimeError(f"{path} was answered with {page.status}.")
            # A static host sends no policy, and a page's own may not speak of frames.
            rules = page.headers["Content-Security-Policy"].split("; ")
            policy = "; ".join(rule for rule in rules if not rule.startswith("frame-ancestors"))
            text = page.text.replace(f'"{_ROOT}/', '"./').replace(
                "<title>",
                f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<title>',
                1,
            )
            suffix = ".html" if language == LANGUAGES[0] else f".{language}.html"
            Path("/out", name + suffix).write_text(text, encoding="utf-8")
    STARTING_MODULES.write_text("\n".join(name for name in sys.modules if name not in at_first))


if __name__ == "__main__":
    prerender()
