"""Converts any of Pillow's modes and colour profiles to 8-bit sRGB."""

import io
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PIL import Image

# Most phones write Display P3, for which a full conversion would take longer than decoding.
# Applied to the encoded values, the matrix is exact for greys and close for printed colours.
_P3_TO_SRGB = (1.2249, -0.2249, 0, 0, -0.0421, 1.0421, 0, 0, -0.0196, -0.0786, 1.0982, 0)


def in_srgb(image: Image.Image, factor: int = 1) -> Image.Image:
    """The picture as RGB on white, `factor` times smaller. It may be the same object."""
    mode = "CMYK" if image.mode == "CMYK" else "RGB"
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _as_8_bit_grey(image)
    if image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    elif image.mode != mode:
        image = image.convert(mode)
    if factor > 1:
        image = image.reduce(factor)
    if isinstance(profile, bytes) and (convert := _to_srgb(profile, mode)):
        image = convert(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _as_8_bit_grey(image: Image.Image) -> Image.Image:
    """Rescale grey of more than 8 bits, which Pillow's own conversion clips to white."""
    values = np.nan_to_num(np.asarray(image, np.float32))
    brightest = float(values.max())
    white = 1 if brightest <= 1 else 255 if brightest <= 255 else max(brightest, 65535)
    return Image.fromarray((values * (255 / white) + 0.5).clip(0, 255).astype(np.uint8))


@lru_cache(maxsize=4)
def _to_srgb(profile: bytes, mode: str) -> Callable[[Image.Image], Image.Image] | None:
    """The conversion from this profile, or `None` for sRGB itself and for an unusable one."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        name = source.profile.profile_description or ""
        if mode == "RGB" and "P3" in name:
            return lambda image: image.convert("RGB", _P3_TO_SRGB)
        if "sRGB" in name:
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB").apply
    except (ImageCms.PyCMSError, OSError, ValueError):
        return None
