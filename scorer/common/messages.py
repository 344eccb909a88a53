"""Text for people: written once, in English, in a form that can be said in another language.

The catalogues are in translations/. `Message` and `counted` mark the templates for them.
"""

from collections.abc import Callable, Iterable, Mapping
from gettext import NullTranslations
from typing import Any, Self


class Message(str):
    """English text that remembers its template and values. A value may be a message too.

    >>> line = Message("Line {number}: {reason}", number=3, reason=Message("Too long."))
    >>> line, line.template
    ('Line 3: Too long.', 'Line {number}: {reason}')
    """

    template: str
    plural: str | None = None
    """The template for a `count` other than one."""
    values: Mapping[str, Any]

    def __new__(cls, template: str, /, **values: Any) -> Self:
        """Without values the template stays as it is, to be `filled` later."""
        message = super().__new__(cls, template.format(**values) if values else template)
        message.template, message.values = template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        # Results cross processes, and by default the finished text would pass for the template.
        return str.__new__, (type(self), str(self)), vars(self)

    def filled(self, **values: Any) -> "Message":
        return Message(self.template, **values)

    def render(self, catalogue: NullTranslations, word: Callable[[Any], Any] = lambda v: v) -> str:
        """In the catalogue's language. `word` may put a message in the place of any value."""
        if self.plural:
            template = catalogue.ngettext(self.template, self.plural, self.values["count"])
        else:
            template = catalogue.gettext(self.template) if self.template else ""
        values = {name: word(value) for name, value in self.values.items()}
        for name, value in values.items():
            if isinstance(value, Message):
                values[name] = value.render(catalogue, word)
        return template.format(**values) if values else template


def counted(singular: str, plural: str, count: int, /, **values: Any) -> Message:
    """A message whose form depends on `count`.

    >>> counted("{count} crown", "{count} crowns", 2)
    '2 crowns'
    """
    message = Message(singular if count == 1 else plural, count=count, **values)
    message.template, message.plural = singular, plural
    return message


def joined(separator: str, parts: Iterable[Any]) -> Message:
    """Like `str.join`, but each part can still be translated."""
    values = {f"part{index}": part for index, part in enumerate(parts)}
    template = separator.join(f"{{{name}}}" for name in values)
    return Message(template, **values)
