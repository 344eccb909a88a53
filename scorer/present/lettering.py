"""Text on pictures."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from scorer.present.palette import PAPER, Rgb, ink_on

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
Line = tuple[str, Rgb]

# One for each system. Pillow's own font has no accents.
_SYSTEM_FONTS = ("DejaVuSans.ttf", "arial.ttf", "Helvetica.ttc", "LiberationSans-Regular.ttf")
_LEAST_SIZE = 8


@lru_cache(maxsize=1)
def _system_font() -> str | None:
    for name in _SYSTEM_FONTS:
        with suppress(OSError):
            return str(ImageFont.truetype(name).path)
    return None


@lru_cache(maxsize=64)
def _font(size: int) -> Font:
    path = _system_font()
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


def _drawable(text: str) -> str:
    text = " ".join(text.encode(errors="replace").decode().split())
    if _system_font():
        return text
    plain = unicodedata.normalize("NFKD", text.replace("×", "x"))
    return "".join(char for char in plain if not unicodedata.combining(char))


def write(image: Image.Image, centre: Sequence[float], text: str, size: float, ink: Rgb) -> None:
    font = _font(max(round(size), _LEAST_SIZE))
    ImageDraw.Draw(image).text((centre[0], centre[1]), _drawable(text), ink, font, anchor="mm")


def label(
    image: Image.Image, centre: Sequence[float], text: str, size: float, room: float, colour: Rgb
) -> None:
    """Text on a plate no wider than `room`. Where it would be too small to read, nothing."""
    width_per_size = _font(40).getlength(_drawable(text)) / 40 + 0.6
    size = int(min(size, room / width_per_size))
    if size < _LEAST_SIZE:
        return
    (x, y), across, down = centre, size * width_per_size / 2, size * 0.72
    box = (x - across, y - down, x + across, y + down)
    ImageDraw.Draw(image).rounded_rectangle(box, size * 0.35, colour, ink_on(colour))
    write(image, centre, text, size, ink_on(colour))


def captioned(image: Image.Image, lines: Sequence[Line], size: int) -> Image.Image:
    """The picture with these lines below it, where they hide nothing."""
    font, step = _font(size), round(size * 1.45)
    width = max(image.width, size * 20)
    rows = [(row, ink) for text, ink in lines for row in _wrap(text, font, width - 2 * size)]
    sheet = Image.new("RGB", (width, image.height + len(rows) * step + size), PAPER)
    sheet.paste(image, ((width - image.width) // 2, 0))
    draw = ImageDraw.Draw(sheet)
    for number, (row, ink) in enumerate(rows):
        draw.text((size, image.height + size * 0.6 + number * step), row, ink, font)
    return sheet


def _wrap(text: str, font: Font, width: float) -> Iterator[str]:
    row = ""
    for word in _drawable(text).split():
        if row and font.getlength(f"{row} {word}") > width:
            yield row
            row = word
        else:
            row = f"{row} {word}".lstrip()
    yield row
