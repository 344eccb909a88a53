"""A feature adds to another's page only through `hook`."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import webapp

ROOT = Path(webapp.__file__).parent
TEMPLATES = {path: path.read_text(encoding="utf-8") for path in ROOT.glob("*/**/*.html")}


def folder_of(path):
    return path.relative_to(ROOT).parts[0]


def test_no_template_includes_another_folders():
    folders = {folder_of(path) for path in TEMPLATES} - {"games"}  # It is what all games share.
    for path, text in TEMPLATES.items():
        included = re.findall(r"""{%-? include [^%]*?["'](\w+)/""", text)
        assert set(included) & folders <= {folder_of(path)}, path


def test_templates_and_imports_together_make_no_circle(app):
    """A folder needs another if it imports it, or names one of its templates, routes or globals."""
    features = {path.parent.name for path in ROOT.glob("*/views*")} - {"games", "history"}
    offered = {
        name: value.__module__.split(".")[1]
        for name, value in app.jinja_env.globals.items()
        if getattr(value, "__module__", "").startswith("webapp.")
    }
    needs = {name: set() for name in features}
    sources = {path: path.read_text(encoding="utf-8") for path in ROOT.glob("*/**/*.py")}
    for path, text in (TEMPLATES | sources).items():
        named = re.findall(r"""(?:from webapp\.|url_for\(["']|(?:import|extends) ")(\w+)""", text)
        if path in TEMPLATES:
            named += [offered.get(name) for name in re.findall(r"(?<![.\w])(\w+)\(", text)]
        needs.get(folder_of(path), set()).update(features.intersection(named) - {folder_of(path)})
    assert needs["kingdomino"] == set() and "kingdomino" in needs["tournament"]
    TopologicalSorter(needs).prepare()


def test_every_place_is_filled_by_some_feature():
    places = set(re.findall(r"""hook\(["'](\w+)""", "".join(TEMPLATES.values())))
    hooks = [*ROOT.glob("**/hooks/*"), *ROOT.parent.glob("phone/templates/hooks/*")]
    macros = re.findall(r"{%-? macro (\w+)", "".join(path.read_text("utf-8") for path in hooks))
    assert places and places <= set(macros)
