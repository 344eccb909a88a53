"""From any of Pillow's modes and colour profiles to 8-bit sRGB."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import cv2
import numpy as np
from PIL import Image

from scorer.vision.reading import Pixels

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

# Most phones write Display P3, for which a full conversion would take longer than decoding.
# Applied to the encoded values, the matrix is exact for greys and close for printed colours.
_P3_TO_SRGB = np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0982]])


def without_deep_grey(image: Image.Image) -> Image.Image:
    """Rescale grey of more than 8 bits, which Pillow's own conversion clips to white."""
    if not image.mode.startswith(("I", "F")):
        return image
    values = np.asarray(image)
    brightest = np.nanmax(values)
    white = 1 if brightest <= 1 else 255 if brightest <= 255 else max(float(brightest), 65535)
    return Image.fromarray(cv2.convertScaleAbs(values.astype(np.float32), alpha=255 / white))


def rgb_converter(image: Image.Image) -> Callable[[Image.Image, int], Pixels]:
    """A function that turns a part of this image into sRGB on white, a given factor smaller."""
    mode = "CMYK" if image.mode == "CMYK" else "RGB"
    profile = image.info.get("icc_profile")
    transform = _transform(profile, mode) if isinstance(profile, bytes) and profile else None
    is_transparent = image.has_transparency_data

    def convert(part: Image.Image, factor: int) -> Pixels:
        if is_transparent:
            part = _on_white(part if part.mode == "RGBA" else part.convert("RGBA"))
        elif part.mode != mode:
            part = part.convert(mode)
        if factor > 1:
            part = part.reduce(factor)
        if transform is not None and transform != "p3":
            part = transform.apply(part)
        pixels = np.asarray(part if part.mode == "RGB" else part.convert("RGB"))
        if transform == "p3":
            return np.asarray(cv2.transform(pixels, _P3_TO_SRGB), np.uint8)
        return pixels

    return convert


def _on_white(image: Image.Image) -> Image.Image:
    if image.getchannel("A").getextrema()[0] == 255:
        return image.convert("RGB")
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image)
    return white


@lru_cache(maxsize=4)
def _transform(profile: bytes, mode: str) -> "ImageCmsTransform | Literal['p3'] | None":
    """How to reach sRGB from this profile; `None` for sRGB itself and for an unusable one."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        name = source.profile.profile_description or ""
        if mode == "RGB" and "P3" in name:
            return "p3"
        if "sRGB" in name:
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (ImageCms.PyCMSError, OSError, ValueError):
        return None
