"""A square's frame: the 2 x 3 matrix [across, down, centre] that places it in a picture.

Coordinates are continuous, so the middle of the first pixel is (0.5, 0.5).
"""

import numpy as np

from scorer.vision.reading import Floats

UNIT_CORNERS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
QUARTER_TURNS = np.array(
    [[[1, 0], [0, 1]], [[0, -1], [1, 0]], [[-1, 0], [0, -1]], [[0, 1], [-1, 0]]]
)
_CORNERS_TO_FRAME = np.einsum(
    "ck,xy->cxyk", np.column_stack([UNIT_CORNERS, np.full(4, 1 / 4)]), np.eye(2)
).reshape(8, 6)
"""From a square's eight coordinates to its frame's six, so that one product does every square."""


def project(homography: Floats, points: Floats) -> Floats:
    """Map points of any shape (..., 2) through a homography."""
    mapped = homography[:, :2] @ points.reshape(-1, 2).T + homography[:, 2:]
    return np.asarray(mapped[:2] / np.maximum(mapped[2], 1e-6)).T.reshape(points.shape)


def frames_of(corners: Floats) -> Floats:
    """The frames (..., 2, 3) of squares with these corners (..., 4, 2)."""
    return np.asarray(corners.reshape(-1, 8) @ _CORNERS_TO_FRAME).reshape(*corners.shape[:-2], 2, 3)


def corners_of(frames: Floats) -> Floats:
    return np.asarray(UNIT_CORNERS @ np.swapaxes(frames[..., :2], -1, -2) + frames[..., None, :, 2])


def sizes_of(frames: Floats) -> Floats:
    """The side of a true square of the same area, in pixels."""
    area = frames[..., 0, 0] * frames[..., 1, 1] - frames[..., 0, 1] * frames[..., 1, 0]
    return np.asarray(np.sqrt(np.abs(area)))


def _as_complex_map(frames: Floats) -> tuple[np.ndarray, np.ndarray]:
    """The p and q for which a frame maps the complex plane by z -> p z + q conj(z)."""
    across = frames[..., 0, 0] + 1j * frames[..., 1, 0]
    down = frames[..., 0, 1] + 1j * frames[..., 1, 1]
    return (across - 1j * down) / 2, (across + 1j * down) / 2


def encode_shape(frames: Floats) -> Floats:
    """Five numbers for a square's shape that do not depend on which side is called its top.

    A quarter turn multiplies p by i and q by -i, so |p|, p^4 and q / conj(p) stay as they are.
    """
    p, q = _as_complex_map(frames)
    turn, squash = (p / np.abs(p)) ** 4, q / np.conj(p)
    return np.stack([np.log(np.abs(p) / 32), turn.real, turn.imag, squash.real, squash.imag], -1)


def decode_shape(shapes: Floats, centres: Floats) -> Floats:
    """The frames with these shapes and centres: the inverse of `encode_shape`."""
    p = 32 * np.exp(shapes[..., 0] + 1j * np.arctan2(shapes[..., 2], shapes[..., 1]) / 4)
    squash = shapes[..., 3] + 1j * shapes[..., 4]
    q = squash / np.maximum(1, np.abs(squash) / 0.7) * np.conj(p)
    axes = np.stack([p + q, 1j * (p - q)], -1)
    return np.concatenate([np.stack([axes.real, axes.imag], -2), centres[..., None]], -1)


def depths_of(frames: Floats) -> Floats:
    """A square's depth: its shortest width in pixels, which shrinks as the view gets lower."""
    p, q = _as_complex_map(frames)
    return np.asarray(np.abs(np.abs(p) - np.abs(q)))


def depth_inside(frames: Floats, size: tuple[int, ...]) -> Floats:
    """How far each centre lies inside a picture of this size, in squares; negative outside."""
    centres, extent = frames[..., 2], np.linalg.norm(frames[..., :2], axis=-1) + 1e-9
    return np.asarray((np.minimum(centres, size - centres) / extent).min(axis=-1))


def median(values: np.ndarray, axis: int = 0) -> Floats:
    """The upper median. NumPy's own is slow to import and to call, and a photo needs many."""
    return np.sort(values, axis=axis).take(values.shape[axis] // 2, axis=axis)
