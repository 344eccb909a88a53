"""Pictures inside HTML."""

import base64
import io

from PIL import Image

_QUALITIES = (80, 65, 50, 38)


def data_url(image: Image.Image, most_bytes: int) -> str:
    """The best JPEG whose address is no longer than this: coarser first, and then smaller."""
    while True:
        for quality in _QUALITIES:
            file = io.BytesIO()
            image.save(file, "JPEG", quality=quality, optimize=True)
            url = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
            if len(url) <= most_bytes or max(image.size) < 100:
                return url
        image = image.resize((image.width * 6 // 7 or 1, image.height * 6 // 7 or 1))
