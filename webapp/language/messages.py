"""The scorer's own messages, in the reader's language."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask_babel import get_locale

import scorer
from scorer.messages import Message
from scorer.rules.kingdom import Square
from scorer.rules.labels import square_label


def translated(message: str) -> str:
    """Any text that is not a `Message`, such as a player's name, stays as it is."""
    if not isinstance(message, Message):
        return message
    return message.render(_catalogue(str(get_locale())), _in_words)


def _in_words(value: object) -> object:
    """The page shows no notation, so it names a square."""
    return Message("“{name}”", name=square_label(value)) if isinstance(value, Square) else value


@cache
def _catalogue(language: str) -> NullTranslations:
    path = Path(scorer.__file__).with_name("translations") / f"{language}.po"
    if not path.exists():
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(path.read_bytes()), locale=language))
    return GNUTranslations(BytesIO(compiled.getvalue()))
