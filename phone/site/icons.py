"""The home screen's icons and the manifest that names them."""

import io
import json

from PIL import Image, ImageDraw

from phone.site.packs import Files

_BLUE, _GOLD, _PAGE = "#24479c", "#ffd84a", "#f7f2e7"
# The crown of webapp/static/icon.svg, in a square of 16.
_CROWN = ((2.8, 13.2), (1.3, 4.6), (5.3, 7.6), (8, 2.6), (10.7, 7.6), (14.7, 4.6), (13.2, 13.2))
_MARGIN = 5  # Phones cut an icon to their own shape.
_SIDES = (180, 192, 512)


def installing_files() -> Files:
    icons = {f"phone/icon-{side}.png": side for side in _SIDES}
    manifest = {
        "name": "Kingdomino scorer",
        "short_name": "Kingdomino",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAGE,
        "theme_color": _PAGE,
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
            for name, side in icons.items()
        ],
    }
    drawn = {name: _icon(side) for name, side in icons.items()}
    return drawn | {"manifest.webmanifest": json.dumps(manifest, indent=1).encode()}


def _icon(side: int) -> bytes:
    picture = Image.new("RGB", (4 * side, 4 * side), _BLUE)
    unit = picture.width / (16 + 2 * _MARGIN)
    points = [((x + _MARGIN) * unit, (y + _MARGIN) * unit) for x, y in _CROWN]
    ImageDraw.Draw(picture).polygon(points, _GOLD)
    encoded = io.BytesIO()
    picture.reduce(4).save(encoded, "PNG", optimize=True)
    return encoded.getvalue()
