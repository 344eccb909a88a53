"""The browser's language, and the catalogues for it."""

import io
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask, has_request_context, request
from flask_babel import Babel, Domain, get_locale

import scorer

LANGUAGES = ("en", "fr", "it")


def catalogue_files(language: str) -> list[Path]:
    """Find every translations/LANGUAGE.po in the app, starting with the scorer's."""
    name = f"translations/{language}.po"
    return [
        *Path(scorer.__file__).parent.glob(name),
        *sorted(Path(__file__).parents[1].rglob(name)),
    ]


@cache
def _translations(language: str) -> Translations:
    """Compile the catalogues in memory, since an install has no .mo files and may be read-only."""
    merged = None
    for path in catalogue_files(language):
        compiled = io.BytesIO()
        write_mo(compiled, read_po(io.BytesIO(path.read_bytes()), locale=language))
        compiled.seek(0)
        part = Translations(compiled)
        if merged is None:
            merged = part
        else:
            merged.merge(part)
    return merged or Translations()


class _AllCatalogues(Domain):
    def get_translations(self) -> Translations:
        return _translations(str(get_locale()))


def _browser_language() -> str:
    """The browser's most wanted language that the app speaks."""
    # Werkzeug's `best_match` would rank an exact "en" above a leading "fr-CA".
    wanted = request.accept_languages if has_request_context() else []
    for tag, quality in sorted(wanted, key=lambda entry: -entry[1]):
        language = tag.replace("_", "-").partition("-")[0].lower()
        if quality and language in LANGUAGES:
            return language
    return LANGUAGES[0]


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=_browser_language).domain_instance = _AllCatalogues()
    app.jinja_env.globals["get_locale"] = get_locale
    app.jinja_env.policies["ext.i18n.trimmed"] = True
