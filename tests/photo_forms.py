"""One picture, saved in each of the forms that people send."""

import io
import struct

import numpy as np
import pillow_heif
from PIL import Image, ImageCms

# How a camera stores an upright picture under each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}
P3_PRIMARIES = {
    b"rXYZ": (0.51512, 0.24120, -0.00105),
    b"gXYZ": (0.29198, 0.69225, 0.04189),
    b"bXYZ": (0.15710, 0.06657, 0.78407),
}


def saved(image, form="JPEG", **settings):
    file = io.BytesIO()
    if form == "HEIF":
        pillow_heif.from_pillow(image).save(
            file, quality=80, enc_params={"preset": "ultrafast"}, **settings
        )
    else:
        image.save(file, form, **{"quality": 92} | settings if form != "TIFF" else settings)
    return file.getvalue()


def oriented(image, orientation, form="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = image.transpose(STORED[orientation]) if orientation in STORED else image
    return saved(stored, form, exif=exif.tobytes())


def in_wide_gamut(image, name):
    """The same colours under a profile with the primaries of Display P3 and this name."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
    profile = bytearray(srgb.tobytes())
    for tag, primary in P3_PRIMARIES.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(v * 65536) for v in primary))
    old, new = (text.ljust(13).encode("utf-16-be") for text in ("sRGB built-in", name))
    profile = bytes(profile).replace(old, new)
    wide = ImageCms.profileToProfile(image, srgb, io.BytesIO(profile))
    return saved(wide, icc_profile=profile)


def png_16_bit(image):
    import cv2

    return cv2.imencode(".png", np.asarray(image)[..., ::-1].astype(np.uint16) * 257)[1].tobytes()


def with_clear_corner(image):
    clear = image.convert("RGBA")
    clear.paste((0, 0, 0, 0), (0, 0, 4, 4))
    return saved(clear, "PNG")


FORMS = {
    "jpeg": saved,
    "heic": lambda image: saved(image, "HEIF"),
    "avif": lambda image: saved(image, "AVIF", speed=10),
    "webp": lambda image: saved(image, "WEBP", method=0),
    "png": lambda image: saved(image, "PNG"),
    "tiff": lambda image: saved(image, "TIFF"),
    "tiff-lzw": lambda image: saved(image, "TIFF", compression="tiff_lzw"),
    "bmp": lambda image: saved(image, "BMP"),
    "gif": lambda image: saved(image, "GIF"),
    **{f"orientation-{n}": lambda image, n=n: oriented(image, n) for n in range(10)},
    **{
        f"turned-{form.lower()}": lambda image, form=form: oriented(image, 6, form)
        for form in ("HEIF", "AVIF", "WEBP", "PNG", "TIFF")
    },
    "broken-exif": lambda image: saved(image, exif=b"Exif\0\0not a directory"),
    "mpo": lambda image: saved(image, "MPO", save_all=True, append_images=[image.rotate(180)]),
    "motion-photo": lambda image: saved(image) + b"\0\0\0\x18ftypmp42" + b"\xff\xd9\xff\xda" * 999,
    "cmyk": lambda image: saved(image.convert("CMYK")),
    "progressive": lambda image: saved(image, progressive=True),
    "progressive-cmyk": lambda image: saved(image.convert("CMYK"), progressive=True),
    "restart-markers": lambda image: saved(image, restart_marker_rows=1),
    "png-16-bit": png_16_bit,
    "png-palette": lambda image: saved(image.quantize(256), "PNG"),
    "png-transparent": with_clear_corner,
    "display-p3": lambda image: in_wide_gamut(image, "Display P3"),
    "other-profile": lambda image: in_wide_gamut(image, "Wide gamut"),
    "broken-profile": lambda image: saved(image, icc_profile=b"not a profile"),
}


def jpeg_claiming(width, height):
    """A tiny JPEG whose header gives this size."""
    data = bytearray(saved(Image.new("RGB", (16, 16))))
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    return bytes(data)
