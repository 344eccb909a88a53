"""A whole game on a dining table in real proportions, and photographs of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.pictures.assets import Assets
from models.pictures.printing import Printing
from models.pictures.surfaces import dining_table
from models.render.camera import Camera, raised
from models.render.clutter import add_clutter, add_wooden_piece
from models.render.dressing import Dressing
from models.render.layout import deal, shuffled_deck
from models.render.photography import Photographer
from models.render.pieces import SPARE, add_draft_row, add_king, add_kingdom
from models.render.rooms import Lighting, random_room
from models.render.tabletop import Look, Tabletop, placed
from models.render.tracing import trace
from scorer.measure.seating import seat_kingdoms
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats, Pixels

VIEWS = {"seat": (45, 65), "standing": (70, 90), "close": (30, 40)}
"""How far above the table a phone is held, in centimetres."""
_SQUARE_CENTIMETRES = 4
_FOCAL_SHARE = 0.727
"""Of the photo's long side, for a lens that spans 69 degrees."""
ORDINARY_LIGHT = 0.4


@dataclass(frozen=True)
class TracedGame:
    table: Tabletop
    dressing: Dressing
    kingdoms: list[Kingdom]
    room: Lighting
    table_top: Pixels
    seed: int
    """Paints the things alike in every photograph."""

    @property
    def spares(self) -> dict[int, Floats]:
        """The corners of each face-up domino outside the kingdoms, by its number."""
        loose = [one for one in self.table.squares if one.group == SPARE]
        patches = {one.patch for one in loose if one.patch.look is Look.DOMINO}
        return {
            patch.number: np.vstack([one.corners for one in loose if one.patch == patch])
            for patch in sorted(patches, key=lambda patch: patch.number)
        }


def box_of(rng: Generator, assets: Assets, edition: str) -> Dressing:
    """`edition` is "first", "2025", "queendomino", or "drawn" for the project's own artwork."""
    box = Dressing(rng, assets, assets.drawn, colours=rng.permutation(CASTLE_COLOURS).tolist())
    if edition == "2025":
        box.edition, box.printing = assets.sheets["2025"], Printing(rng)
    elif edition != "drawn":
        box.edition = pick(rng, [*assets.scans[:2], assets.scans[-1]])
    return replace(box, box=QUEENDOMINO.box) if edition == "queendomino" else box


def _add_draft_rows(table: Tabletop, deck: list[int], count: int, middle: Floats) -> None:
    """The claimed row and the next one, as near the middle of the table as there is room."""
    rng = table.rng
    for kings in (1, 0):
        for tries in range(200):
            at, angle = middle + rng.normal(0, 0.5 + tries / 20, 2), rng.normal(0, 0.3)
            if table.clearance(placed(UNIT_CORNERS * (2.4, 1.5 * count), at, angle)) > 0.2:
                numbers, gap = [deck.pop() for _ in range(count)], log_uniform(rng, 0.02, 0.5)
                add_draft_row(table, numbers, at, angle, gap, kings=kings)
                break


def set_game(box: Dressing, players: int, rounds: int | None = None) -> TracedGame:
    """A finished game with its clutter, or one after so many rounds with its draft rows."""
    rng = box.rng
    table, deck = Tabletop(rng), shuffled_deck(rng)
    size = 7 if players <= 2 and rounds is None and rng.random() < 0.25 else 5
    centres, kingdoms = seat_kingdoms(rng, [size] * players) * rng.uniform(1, 1.25), []
    for player, centre in enumerate(centres):
        count = rounds or size * size // 2
        layout = deal(rng, deck, size, count, box=box.box)
        angle, standing = rng.normal(0, 0.25), rng.random() < 0.9
        add_kingdom(
            table, layout, centre, angle, player, standing=standing, slips=pick(rng, (0, 0, 1))
        )
        kingdoms.append(layout.kingdom())
        if rng.random() < 0.15:
            add_king(table, pick(rng, table.centres(player)) + rng.normal(0, 0.3, 2))
        for _ in range(int(rng.integers(2, 9)) if box.box is QUEENDOMINO.box else 0):
            add_wooden_piece(table, pick(rng, table.centres(player)) + rng.uniform(-0.3, 0.3, 2))
    low, high = centres.min(axis=0) - size / 2, centres.max(axis=0) + size / 2
    if rounds:
        _add_draft_rows(table, deck, 3 if players == 3 else 4, (low + high) / 2)
    add_clutter(
        table, 14, (low + high) / 2, float((high - low).max()) / 2 + 3, [] if rounds else deck[:3]
    )
    table.top = (low + high) / 2 + UNIT_CORNERS * (high - low + rng.uniform(8, 22, 2))
    room, top = random_room(rng, box.assets.rooms), dining_table(rng, box.assets)
    return TracedGame(table, box, kingdoms, room, top, int(rng.integers(2**32)))


def phone_at(position: Floats, target: Floats, roll: float, size: tuple[int, int]) -> Camera:
    """A phone that looks at a place on the table, with the table's y towards its owner."""
    back = position - raised(target, 0)
    distance = float(np.linalg.norm(back))
    return Camera.aimed(
        target,
        tilt=float(np.arccos(back[2] / distance)),
        heading=-float(np.arctan2(back[0], back[1])),
        roll=roll,
        distance=distance,
        square_pixels=_FOCAL_SHARE * max(size) / distance,
        size=size,
    )


def photograph_alone(box: Dressing, table: Tabletop, tilt: float, margin: float) -> Pixels:
    """Whatever has been laid on a table, from `tilt` degrees, with a margin around it."""
    rng, corners = box.rng, np.vstack([one.corners for one in table.squares])
    span, size = float(np.ptp(corners, axis=0).max()), (1280, 960)
    camera = Camera.aimed(
        corners.mean(axis=0)[:2],
        tilt=np.radians(tilt),
        heading=rng.uniform(0, 7),
        roll=rng.normal(0, 0.04),
        distance=max(6, span) * rng.uniform(1.2, 1.8),
        square_pixels=1,
        size=size,
    ).framing(corners, size, rng.uniform(0.3, 1, (2, 2)) * margin)
    room, top = random_room(rng, box.assets.rooms), dining_table(rng, box.assets)
    return photograph(TracedGame(table, box, [], room, top, int(rng.integers(2**32))), camera)


def phone_over(
    game: TracedGame,
    view: str,
    players: Iterable[int],
    size: tuple[int, int] = (2400, 1800),
    *,
    opposite: bool = False,
) -> Camera:
    """With these players' kingdoms in the frame. Whoever holds it leans back until they are."""
    rng, own = game.table.rng, set(players)
    corners = np.vstack([one.corners for one in game.table.squares if one.group in own])
    middle, side = (corners.min(axis=0) + corners.max(axis=0))[:2] / 2, -1 if opposite else 1
    edge = float((side * (corners[:, 1] - middle[1])).max())
    back = {"seat": edge + rng.uniform(2, 10), "standing": edge * rng.uniform(0.3, 1)}.get(view, 2)
    height = rng.uniform(*VIEWS[view]) / _SQUARE_CENTIMETRES
    while True:
        position = np.array([middle[0] + rng.normal(0, 1.5), middle[1] + side * back, height])
        rays = (corners - position) / np.linalg.norm(corners - position, axis=1, keepdims=True)
        aim = rays.min(axis=0) + rays.max(axis=0)
        target = (position - aim * height / aim[2])[:2] + rng.normal(0, height / 25, 2)
        camera = phone_at(position, target, rng.normal(0, 0.04), size)
        if (np.abs(camera.see(corners) / size - 0.5) < 0.48).all():
            return camera
        back, height = back + 0.2, height + 0.1 * (view != "seat")


def photograph(game: TracedGame, camera: Camera, harshness: float = ORDINARY_LIGHT) -> Pixels:
    sizes = camera.square_pixels(game.table.centres())
    traced = trace(game.table, camera, game.room, float(np.percentile(sizes, 90)))
    dressing = replace(game.dressing, rng=np.random.default_rng(game.seed))
    # The lens blurs by the picture's pixels, so the smallest squares set how much.
    blur = min(float(sizes.min()), 60)
    return Photographer(traced, blur).take(dressing, game.table_top, harshness).pixels
