"""Who won, in the reader's language."""

from collections.abc import Sequence

from babel.lists import format_list
from flask_babel import get_locale
from flask_babel import gettext as _


def listed(names: Sequence[str]) -> str:
    return format_list(names, locale=get_locale())


def winners_text(names: Sequence[str], *, provisional: bool) -> str:
    if len(names) > 1:
        if provisional:
            return _("%(names)s are level so far", names=listed(names))
        return _("%(names)s share the win", names=listed(names))
    if provisional:
        return _("%(name)s leads so far", name=names[0])
    return _("%(name)s wins", name=names[0])
