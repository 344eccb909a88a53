"""The browser's back end for pictures. Its loops are in static/pixels.js."""

import hashlib
from typing import Any

import numpy as np

from scorer.common.errors import ScorerError
from scorer.vision.backends.types import DecodedFile, ReducedCopy, Size
from scorer.vision.decode.limits import check_size
from scorer.vision.reading import Floats, Pixels

# An uploaded photo stays with the browser, and the form carries this and a checksum in its place.
_TICKET = b"photo:"
_GREY_WEIGHTS = np.array([0.299, 0.587, 0.114], np.float32)
_REFINEMENTS = 2


class NotDecodedYet(BaseException):
    """Ends a request that needs a picture. The worker decodes it, and repeats the request."""

    def __init__(self, ticket: str, data: bytes) -> None:
        self.ticket, self.data = ticket, data


class BrowserPictures:
    def __init__(self, browser: Any) -> None:
        self._browser = browser

    def decode(self, data: bytes) -> DecodedFile:
        is_ticket = data.startswith(_TICKET)
        ticket = data.decode() if is_ticket else hashlib.sha256(data).hexdigest()
        photo = self._browser.photo(ticket)
        if photo is None:
            raise NotDecodedYet(ticket, data)
        if photo.fault:
            raise ScorerError(photo.fault, "The browser could not decode the picture.")
        check_size(photo.width, photo.height)

        def pixels(factor: int) -> Pixels:
            canvas = photo.reduced(factor)
            filled = np.empty((canvas.height, canvas.width, 3), np.uint8)
            self._browser.readCanvas(canvas, filled)
            return filled

        def copy() -> ReducedCopy:
            return ReducedCopy(photo.copy.jpeg.to_bytes(), (photo.copy.width, photo.copy.height))

        return DecodedFile((photo.width, photo.height), pixels, copy)

    def encode(self, pixels: Pixels, long_side: int) -> ReducedCopy:
        raise TypeError("A browser encodes asynchronously, so each photo comes with its copy.")

    def resize(self, pixels: Pixels, size: Size) -> Pixels:
        resized = np.empty((*size[::-1], *pixels.shape[2:]), np.uint8)
        self._browser.resize(np.ascontiguousarray(pixels), resized)
        return resized

    def affine_crops(self, pixels: Pixels, warps: Floats, side: int) -> Pixels:
        last_rows = np.broadcast_to([0.0, 0, 1], (len(warps), 1, 3))
        return self._warped(pixels, np.concatenate([warps, last_rows], axis=1), (side, side))

    def warp_perspective(self, pixels: Pixels, homography: Floats, size: Size) -> Pixels:
        return np.asarray(self._warped(pixels, homography[None], size)[0])

    def _warped(self, pixels: Pixels, homographies: Floats, size: Size) -> Pixels:
        warped = np.zeros((len(homographies), *size[::-1], 3), np.uint8)
        if warped.size:
            matrices = np.ascontiguousarray(homographies, float)
            self._browser.warp(np.ascontiguousarray(pixels), matrices, warped)
        return warped

    def grey(self, pixels: Pixels) -> Pixels:
        red, green, blue = (pixels[..., n] * weight for n, weight in enumerate(_GREY_WEIGHTS))
        return np.asarray(red + green + blue + 0.5).astype(np.uint8)

    def fit_homography(self, source: Floats, target: Floats) -> Floats | None:
        """Fit by the normalised direct linear transform, then refine by Gauss-Newton steps."""
        before, after = _normaliser(source), _normaliser(target)
        points = np.column_stack([source, np.ones(len(source))]) @ before.T
        wanted = target @ after[:2, :2] + after[:2, 2]
        entries, _, rank, _ = np.linalg.lstsq(_equations(points, wanted), wanted.ravel(), 1e-9)
        if rank < 8:
            return None
        for _ in range(_REFINEMENTS):
            mapped = points @ np.append(entries, 1).reshape(3, 3).T
            found = mapped[:, :2] / mapped[:, 2:]
            slopes = _equations(points / mapped[:, 2:], found)
            entries += np.linalg.lstsq(slopes, (wanted - found).ravel(), rcond=None)[0]
        fitted = np.linalg.inv(after) @ np.append(entries, 1).reshape(3, 3) @ before
        return np.asarray(fitted / fitted[2, 2])


def _normaliser(points: Floats) -> Floats:
    """The transform that centres the points, at a mean distance of about one."""
    middle = np.mean(points, axis=0)
    scale = 1 / (np.abs(points - middle).mean() or 1)
    return np.array([[scale, 0, -scale * middle[0]], [0, scale, -scale * middle[1]], [0, 0, 1]])


def _equations(points: Floats, images: Floats) -> Floats:
    """The two linear equations that each point gives for the homography's eight unknowns."""
    rows = np.zeros((len(points), 2, 8))
    rows[:, 0, :3] = rows[:, 1, 3:6] = points
    rows[:, :, 6:] = -images[:, :, None] * points[:, None, :2]
    return rows.reshape(-1, 8)
