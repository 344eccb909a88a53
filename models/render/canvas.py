"""Paints flat pieces of the table as a camera sees them, far ones first."""

import cv2
import numpy as np

from models.render.assets import resized
from models.render.camera import Camera, rotation
from models.render.chance import Colour
from scorer.vision.reading import Floats, Obstacle, Pixels

_SUBPIXEL_BITS = 4


def _fixed_point(points: Floats) -> np.ndarray:
    return np.rint((points.clip(-20000, 20000) - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)


class Canvas:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        width, height = camera.size
        self.pixels: Pixels = np.zeros((height, width, 3), np.uint8)
        self.gloss: Pixels = np.zeros((height, width), np.uint8)
        """How much of a lamp's reflection each pixel shows."""
        self.obstacles: Pixels = np.zeros((len(Obstacle), height, width), np.uint8)
        """A mask of each kind of obstacle."""
        self.painting: Obstacle | None = None
        """The mask that what is painted now goes into."""

    def sees(self, points: Floats) -> bool:
        seen = self.camera.see(points)
        near = np.ptp(seen, axis=0).max() > 4 * max(self.camera.size)
        inside = (seen.max(axis=0) > 0).all() and (seen.min(axis=0) < self.camera.size).all()
        return bool(inside and not near)

    def cover(self, texture: Pixels, span: float, angle: float, gloss: float) -> None:
        """Repeat a texture `span` squares wide over the whole table."""
        placing = np.eye(3)
        placing[:2, :2] = rotation(angle) * span / texture.shape[1]
        warp = self.camera.matrix[:, [0, 1, 3]] @ placing
        width, height = self.camera.size
        # Mirroring by hand: OpenCV's own takes time in proportion to the distance.
        across, down = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)
        inverse = np.linalg.inv(warp).astype(np.float32)
        x, y, depth = (a * across + (b * down + c)[:, None] for a, b, c in inverse)
        depth = np.maximum(depth, depth.max() / 50)
        maps = []
        for along, side in ((x, texture.shape[1] - 1), (y, texture.shape[0] - 1)):
            turns = along / (depth * 2 * side)
            maps.append(np.abs(turns - np.rint(turns)) * (2 * side))
        self.pixels = np.asarray(cv2.remap(texture, maps[0], maps[1], cv2.INTER_LINEAR))
        self.gloss[:] = int(255 * gloss)

    def fill(self, outline: Floats, colour: Colour, *, convex_hull: bool = False) -> None:
        points = _fixed_point(self.camera.see(outline))
        points = cv2.convexHull(points) if convex_hull else points
        cv2.fillPoly(self.pixels, [points], colour, cv2.LINE_AA, _SUBPIXEL_BITS)
        if self.painting is not None:
            cv2.fillPoly(self.obstacles[self.painting], [points], (255,), shift=_SUBPIXEL_BITS)

    def darken(self, outlines: list[Floats], strength: float, softness: float) -> None:
        """Cast the shadows of these convex outlines."""
        light = np.full(self.gloss.shape, 255, np.uint8)
        for outline in outlines:
            hull = cv2.convexHull(_fixed_point(self.camera.see(outline)))
            cv2.fillConvexPoly(light, hull, (255 * (1 - strength),), cv2.LINE_8, _SUBPIXEL_BITS)
        soft = cv2.cvtColor(cv2.blur(light, (int(softness) | 1,) * 2), cv2.COLOR_GRAY2RGB)
        cv2.multiply(self.pixels, soft, self.pixels, 1 / 255)

    def paste(
        self,
        texture: Pixels,
        corners: Floats,
        *,
        outline: Floats | None = None,
        gloss: float = 0,
        brightness: float = 1,
    ) -> None:
        """Stretch a texture over four corners in space, cut to `outline` (in shares of it)."""
        seen = self.camera.see(corners)
        left, top = np.maximum(seen.min(axis=0).astype(int) - 1, 0)
        right, bottom = np.minimum(seen.max(axis=0).astype(int) + 2, self.camera.size)
        local = (seen - (left, top)).astype(np.float32)
        area = cv2.contourArea(local)
        if right <= left or bottom <= top or area < 2:
            return
        height, width = texture.shape[:2]
        while width * height > 2.5 * area and min(width, height) > 8:
            width, height = width // 2, height // 2
            texture = resized(texture, width, height)
        whole = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
        source = whole * np.array([width, height], np.float32)
        warp = cv2.getPerspectiveTransform(source - 0.5, local - 0.5)
        size = int(right - left), int(bottom - top)
        piece = cv2.warpPerspective(texture, warp, size, borderMode=cv2.BORDER_REPLICATE)
        if brightness != 1:
            piece = cv2.convertScaleAbs(piece, alpha=brightness)
        if outline is not None:
            placed = cv2.getPerspectiveTransform(whole, local)
            local = cv2.perspectiveTransform(outline[None].astype(np.float32), placed)[0]
        mask = np.zeros(piece.shape[:2], np.uint8)
        cv2.fillPoly(mask, [_fixed_point(local)], (255,), cv2.LINE_AA, _SUBPIXEL_BITS)
        share = mask * np.float32(1 / 255)
        window = np.s_[top:bottom, left:right]
        self.pixels[window] = cv2.blendLinear(piece, self.pixels[window], share, 1 - share)
        self.gloss[window][mask > 127] = int(255 * gloss)
        if self.painting is not None:
            self.obstacles[self.painting][window] |= mask
