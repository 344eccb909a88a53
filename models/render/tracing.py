"""Traces a table's light with Mitsuba, once, for any pictures that its things may wear.

A trace keeps three things for each pixel: where it lies in an atlas of all the patches, the light
that falls there, and the shine that is mirrored there. Traced together they would give speckle.
"""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from models.render.camera import Camera, raised
from models.render.mitsuba_variant import dr, mi
from models.render.rooms import Lighting
from models.render.shapes import slab
from models.render.tabletop import Look, PaintedPatch, Tabletop
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats

FINENESS = 2
"""What is seen is found at this many times the picture's size, which smooths the edges."""
_COARSENESS = 4
"""Away from the things, the light varies slowly and is traced at this fraction of the size."""
_ATLAS_SQUARES, _FLOOR_DEPTH = 16, -18
_GREY = 0.35
"""About how much light a real table and its pieces throw on to each other."""
_SAMPLES, _RAYS_AT_ONCE = 9, 1 << 21
_UP_IS_Z = [[0, 0, -1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]]
"""Mitsuba's panoramas have y upwards, and start at another bearing."""

Window = tuple[int, int, int, int]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Atlas:
    """Where each patch's picture goes. Its first pixels stay black, and stand for the table."""

    windows: dict[PaintedPatch, Window]
    size: tuple[int, int]

    @classmethod
    def of(cls, patches: list[PaintedPatch], side: int) -> "Atlas":
        windows, left, top, shelf = {}, 4, 0, 0
        for patch in sorted(dict.fromkeys(patches), key=lambda patch: -patch.size[1]):
            width, height = (max(4, round(length * side)) for length in patch.size)
            if left + width > _ATLAS_SQUARES * side:
                left, top, shelf = 0, top + shelf, 0
            windows[patch] = left, top, width, height
            left, shelf = left + width, max(shelf, height)
        return cls(windows, (_ATLAS_SQUARES * side, top + shelf))

    def filled(self, values: dict[PaintedPatch, Any], channels: int) -> np.ndarray:
        """A picture of the atlas, with a picture or one value for each of these patches."""
        atlas = np.zeros((*self.size[::-1], channels), np.uint8)
        for patch, value in values.items():
            left, top, width, height = self.windows[patch]
            atlas[top : top + height, left : left + width] = value
        return atlas


@dataclass(frozen=True)
class Trace:
    table: Tabletop
    camera: Camera
    atlas: Atlas
    seen: Floats
    """For each of the finer pixels, its (x, y) in the atlas."""
    light: Floats
    shine: Floats

    def seen_in(self, atlas: np.ndarray, method: int = cv2.INTER_LINEAR) -> np.ndarray:
        return _seen_in(atlas, self.seen, method)


def _seen_in(atlas: np.ndarray, seen: Floats, method: int = cv2.INTER_NEAREST) -> np.ndarray:
    fine = cv2.remap(atlas, seen, None, method)
    # Without the blur, a seam that is thinner than a pixel comes out dotted.
    fine = cv2.GaussianBlur(fine, (3, 3), 0.6)
    return np.asarray(cv2.resize(fine, None, None, 1 / FINENESS, 1 / FINENESS, cv2.INTER_AREA))


def _mesh(parts: list[tuple[Floats, Floats]], material: dict[str, Any]) -> Any:
    triangles, coordinates = (np.vstack(one).astype(np.float32) for one in zip(*parts, strict=True))
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict({"type": "twosided", "both": material})
    properties["face_normals"] = True
    count = len(triangles)
    mesh = mi.Mesh("mesh", 3 * count, count, props=properties, has_vertex_texcoords=True)
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"], buffers["vertex_texcoords"] = (
        triangles.ravel(),
        coordinates.ravel(),
    )
    buffers["faces"] = np.arange(3 * count, dtype=np.uint32)
    buffers.update()
    return mesh


def _scenes(table: Tabletop, atlas: Atlas, floor: PaintedPatch, room: Lighting) -> tuple[Any, Any]:
    """The table in plain grey, for its light; and with only its varnish, for its shine."""
    ground = slab(UNIT_CORNERS * 300, 0.1)[0].moved((0, 0, _FLOOR_DEPTH)), floor
    top = raised(table.top[[[0, 1, 2], [0, 2, 3]]], 0), np.ones((2, 3, 2))
    parts: dict[bool, list[tuple[Floats, Floats]]] = {False: [], True: []}
    for shape, patch in (*table.shapes, ground):
        left, above, width, height = atlas.windows[patch]
        at = shape.shares.clip(0, 1) * (width - 1, height - 1) + (left, above)
        parts[patch.look.is_glossy].append((shape.triangles, at))
    grey = {"type": "diffuse", "reflectance": _GREY}

    def varnish(roughness: float) -> dict[str, Any]:
        black = {"diffuse_reflectance": 0.0, "distribution": "ggx"}
        return {"type": "roughplastic", "alpha": roughness, **black}

    def scene(tiles: dict[str, Any], wood: dict[str, Any]) -> Any:
        around = {"bitmap": mi.Bitmap(room.panorama), "to_world": mi.ScalarTransform4f(_UP_IS_Z)}
        meshes = {"matt": _mesh(parts[False], grey), "top": _mesh([top], wood)}
        meshes |= {"glossy": _mesh(parts[True], tiles)} if parts[True] else {}
        return mi.load_dict({"type": "scene", "room": {"type": "envmap", **around}, **meshes})

    return scene(grey, grey), scene(varnish(room.tile_roughness), varnish(room.table_roughness))


def _rays(camera: Camera, x: Any, y: Any) -> Any:
    inverse = dr.opaque(mi.Matrix3f, np.linalg.inv(camera.matrix[:, :3]).tolist())
    origin = dr.opaque(mi.Point3f, camera.position.tolist())
    return mi.Ray3f(origin, dr.normalize(inverse @ mi.Vector3f(x, y, 1)))


def _what_is_seen(scene: Any, camera: Camera) -> Floats:
    width, height = (FINENESS * side for side in camera.size)
    index, across = dr.arange(mi.UInt32, width * height), dr.opaque(mi.UInt32, width)
    x, y = ((mi.Float(one) + 0.5) / FINENESS for one in (index % across, index // across))
    hits = scene.ray_intersect(_rays(camera, x, y), mi.RayFlags.UV, True)
    dr.eval(hits.uv)
    return np.stack([hits.uv.x, hits.uv.y], axis=1).reshape(height, width, 2)


def _radiance(scene: Any, camera: Camera, wanted: np.ndarray) -> Floats:
    """The radiance at the wanted pixels, in a picture of their mask's size."""
    integrator = mi.load_dict({"type": "path", "max_depth": 3})
    sampler = mi.load_dict({"type": "stratified", "sample_count": _SAMPLES})
    sampler.set_samples_per_wavefront(_SAMPLES)
    picture, pixel = np.zeros((*wanted.shape, 3), np.float32), camera.size[0] / wanted.shape[1]
    pixels = np.argwhere(wanted)
    for start in range(0, len(pixels), _RAYS_AT_ONCE // _SAMPLES):
        rows, cols = pixels[start : start + _RAYS_AT_ONCE // _SAMPLES].T
        sampler.seed(dr.opaque(mi.UInt32, start), len(rows) * _SAMPLES)
        within, scale = sampler.next_2d(), dr.opaque(mi.Float, pixel)
        x, y = (dr.repeat(mi.Float(one.astype(np.float32)), _SAMPLES) for one in (cols, rows))
        rays = _rays(camera, (x + within.x) * scale, (y + within.y) * scale)
        radiance = integrator.sample(scene, sampler, mi.RayDifferential3f(rays))[0]
        # Copied out in one step, the number of rays would be compiled into the kernel every time.
        dr.eval(radiance)
        means = [dr.block_sum(channel, _SAMPLES) / _SAMPLES for channel in radiance]
        picture[rows, cols] = np.transpose(means)
    return picture


def _smoothed(picture: Floats) -> Floats:
    """Takes out the noise and keeps the edges. The roots only say which neighbours are alike."""
    guide = np.sqrt(cv2.blur(picture, (2, 2)).mean(axis=2))
    total, weights = picture.copy(), np.ones_like(guide)
    for step in ((0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 0), (2, 2), (2, -2)):
        for shift in (step, (-step[0], -step[1])):
            weight = np.exp(-np.square((np.roll(guide, shift, (0, 1)) - guide) / (guide + 0.1) * 5))
            total += np.roll(picture, shift, (0, 1)) * weight[..., None]
            weights += weight
    return np.asarray(total / weights[..., None])


def _traced(scene: Any, camera: Camera, near: np.ndarray) -> Floats:
    size = tuple(side // _COARSENESS for side in near.shape)
    coarse = cv2.GaussianBlur(_radiance(scene, camera, np.ones(size)), (0, 0), 1.5)
    picture: Floats = np.asarray(cv2.resize(coarse, camera.size))
    picture[near] = _radiance(scene, camera, near)[near]
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(near.view(np.uint8))[2][1:]:
        around = np.s_[top : top + height, left : left + width]
        picture[around][near[around]] = _smoothed(picture[around])[near[around]]
    return picture


def trace(table: Tabletop, camera: Camera, room: Lighting, square_pixels: float) -> Trace:
    """`square_pixels` is about the size of the largest squares in the picture."""
    floor = PaintedPatch(Look.FLOOR, (1, 1))
    side = int(np.clip(square_pixels * 1.4, 24, 128))
    atlas = Atlas.of([floor, *(patch for _, patch in table.shapes)], side)
    grey, varnished = _scenes(table, atlas, floor, room)
    seen = _what_is_seen(grey, camera)
    kinds = {patch: (patch is not floor, not patch.look.is_glossy, 0) for patch in atlas.windows}
    is_thing, is_matt, _ = cv2.split(_seen_in(atlas.filled(kinds, 3) * 255, seen))
    near = cv2.dilate(is_thing, np.ones((int(square_pixels / 3) | 1,) * 2, np.uint8)) > 0
    light = _traced(grey, camera, near)
    shine = _traced(varnished, camera, near)
    # The matt things are there to be mirrored, and their own light is no shine.
    shine = (shine - light * (is_matt / np.float32(255))[..., None]).clip(0)
    shine[is_matt == 255] = 0
    return Trace(table, camera, atlas, seen, light / _GREY, shine)
