"""Players' names, as typed on a phone."""

import unicodedata

from flask_babel import gettext as _

from webapp.handling.refusals import Refusal

MAX_NAME_LENGTH = 30

# These would reverse the text that follows a name.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(typed: str) -> str:
    """One line with nothing that a terminal or a sentence would obey."""
    kept = (
        " " if unicodedata.category(char) == "Cc" else char
        for char in unicodedata.normalize("NFC", typed)
        if unicodedata.bidirectional(char) not in _DIRECTION_MARKS
    )
    name = " ".join("".join(kept).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(_("A name may have %(most)d characters.", most=MAX_NAME_LENGTH))
    return name
