"""The scorer's own messages, in the reader's language."""

from flask_babel import get_domain

from scorer.common.messages import Message
from scorer.rules.kingdom import Square
from scorer.rules.labels import quoted_label


def translated(message: str) -> str:
    """Translate a `Message`. Any other text, such as a player's name, stays as it is."""
    if not isinstance(message, Message):
        return message
    return message.render(get_domain().get_translations(), _in_words)


def _in_words(value: object) -> object:
    """Name a square in words, since the page shows no notation."""
    return quoted_label(value) if isinstance(value, Square) else value
