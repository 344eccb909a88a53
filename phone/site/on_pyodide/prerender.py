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
    sentences = []
    for language in LANGUAGES:
        with app.request_context(create_environ(headers={"Accept-Language": language})):
            sentences.append(render_template("host/cut.html"))
    for language in LANGUAGES:
        for path, name in (("/", "index"), ("/starting", "starting")):
            headers = {"Accept-Language": language}
            page = Client(app).get(path, f"http://localhost{_ROOT}", headers=headers)
            if page.status_code != 200:
                raise RuntimeError(f"{path} was answered with {page.status}.")
            text = _standing_alone(page.text, page.headers["Content-Security-Policy"], sentences)
            suffix = ".html" if language == LANGUAGES[0] else f".{language}.html"
            Path("/out", name + suffix).write_text(text, encoding="utf-8")
    STARTING_MODULES.write_text("\n".join(name for name in sys.modules if name not in at_first))


def _standing_alone(page: str, policy: str, sentences: list[str]) -> str:
    """Add what a page needs on a static host: its policy, and a way to recover from a cut."""
    # What this script imports at its top is not listed among the app's own imports.
    from base64 import b64encode
    from hashlib import sha256

    script = Path("/app/phone/host/cut.js").read_text(encoding="utf-8")
    # A page's own policy may not speak of frames.
    rules = [rule for rule in policy.split("; ") if not rule.startswith("frame-ancestors")]
    rules += [f"script-src 'self' 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"]
    head = f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(rules)}">\n'
    head += f"<script {' '.join(sentences)}>{script}</script>\n"
    page = page.replace(f'"{_ROOT}/', '"./').replace("<title>", f"{head}<title>", 1)
    return page.replace("</body>", '<template id="page-end"></template>\n</body>')


if __name__ == "__main__":
    prerender()
