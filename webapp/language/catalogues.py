"""The browser's language, and the catalogues for it."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path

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


def compiled_catalogue(paths: Sequence[Path]) -> bytes:
    """Merge .po files into one .mo file. A later file's message replaces an earlier one's."""
    # The phone's build compiles these in advance, and its start is quicker without the imports.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # The first file gives the rule for plurals. Babel's own has three forms in French and Italian.
    merged, *others = [read_po(path.read_bytes().splitlines()) for path in paths] or [read_po([])]
    for message in (message for catalogue in others for message in catalogue if message.id):
        merged.delete(message.id, message.context)
        merged[message.id] = message
    write_mo(compiled := io.BytesIO(), merged)
    return compiled.getvalue()


@cache
def _translations(language: str) -> Translations:
    """Compile the catalogues in memory, since an install has no .mo files and may be read-only."""
    return Translations(io.BytesIO(compiled_catalogue(catalogue_files(language))))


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
