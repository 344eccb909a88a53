"""Players' names, as typed on a phone."""

from flask_babel import gettext as _

from scorer.game.names import clean_name
from webapp.handling.refusals import Refusal

MAX_NAME_LENGTH = 30


def typed_name(typed: str) -> str:
    """The cleaned name. Raises `Refusal` when it is too long for the page."""
    name = clean_name(typed)
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(_("A name may have %(most)d characters.", most=MAX_NAME_LENGTH))
    return name
