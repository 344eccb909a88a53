"""How every result shows itself: at a prompt, as a picture, and in a notebook."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Pillow is loaded by the first picture, and the phone has none.
    from PIL.Image import Image


class Drawable:
    def draw(self) -> "Image":
        """A picture of the result: on its photo where it has one, and otherwise drawn."""
        from scorer.present.pictures import picture_of

        return picture_of(self)

    def _repr_html_(self) -> str:
        from scorer.present.notebook import html_of

        return html_of(self)


def summary(result: object, *parts: str | None, review: bool) -> str:
    """A short `repr`, from the parts that are not empty."""
    shown = filter(None, [*parts, "needs review" if review else None])
    return f"<{type(result).__name__} {', '.join(shown)}>"
