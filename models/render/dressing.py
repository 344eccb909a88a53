"""Chooses the picture that each patch of a traced table wears, and so what its squares are."""

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import any_colour, hsv, pick, shaded
from models.pictures import covers
from models.pictures.artwork import PLAYER_COLOURS
from models.pictures.assets import SIDE, Assets, Edition, resized
from models.pictures.crowns import crowns_of
from models.pictures.invented_boxes import InventedBox
from models.pictures.invented_castles import invented_castle
from models.pictures.printing import Printing
from models.pictures.surfaces import printed_page, surface
from models.pictures.towns import town_square
from models.render.tabletop import Look, PaintedPatch
from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import CASTLE_COLOURS, Square
from scorer.vision.reading import (
    BASE_FACES,
    CASTLE_KIND,
    FOREIGN_KIND,
    HALVES,
    KINDS,
    TOWN_KIND,
    Pixels,
)

UNKNOWN, NO_COLOUR = -1, len(CASTLE_COLOURS)
"""A label that is not known, and a castle that has none of the four colours."""

_RARE_DOMINOES = (23, 23, 40, 48, *range(36, 49))
"""Their crowns matter most, and are hardest to count."""
_COVERS = {
    Look.COIN: covers.coin,
    Look.SMALL_TILE: covers.small_tile,
    Look.PHONE: covers.phone,
    Look.TOKEN: covers.token,
    Look.PAPER: covers.paper,
    Look.SKIN: covers.skin,
    Look.FLOOR: surface,
}


class Label(NamedTuple):
    """The truth about one square."""

    kind: int
    half: int = UNKNOWN
    """Which of the box's 96 halves it is."""
    colour: int = UNKNOWN
    is_exact: bool = True
    """False for a photograph of a square, which lies a little off its place and in any turn."""


@dataclass
class Dressing:
    """One box and its owner's things. Each share is of the squares, or of the castles."""

    rng: Generator
    assets: Assets
    edition: Edition
    box: Box = BASE_BOX
    """Another box's dominoes are put together from towns and this edition's squares."""
    printing: Printing | None = None
    invented: InventedBox | None = None
    shuffled: bool = False
    """Whether each domino is replaced by any other."""
    mismatched: float = 0
    """Halves from another domino. A network must tell a half by itself, not by its neighbours."""
    real_squares: float = 0
    towns: float = 0
    recrowned: float = 0
    invented_castles: float = 0
    other_castles: float = 0
    """Start tiles that are photographs, or from the first printing, which has no colour."""
    colours: list[str] = field(default_factory=lambda: list(CASTLE_COLOURS))
    """The players' colours, in their order."""
    labels: dict[tuple[PaintedPatch, int], Label] = field(default_factory=dict)
    """For each patch and half that has been dressed."""
    _castles: dict[int, tuple[Pixels, Pixels, Label]] = field(default_factory=dict, init=False)

    def picture(self, patch: PaintedPatch, solid_castles: set[int], standing: set[int]) -> Pixels:
        rng, look, number = self.rng, patch.look, patch.number
        if look is Look.DOMINO:
            return self._domino(patch)
        if look is Look.KINGDOM:
            return self._photographed_kingdom(patch)
        if look in (Look.START_TILE, Look.WALL, Look.LOW_WALL):
            if number not in self._castles:
                self._castles[number] = self._castle(
                    number, is_solid=number in solid_castles, is_standing=number in standing
                )
            tile, wall, self.labels[patch, 0] = self._castles[number]
            low = wall[int(len(wall) * rng.uniform(0.3, 0.5)) :, 8:-8]
            return {Look.START_TILE: tile, Look.WALL: wall, Look.LOW_WALL: low}[look]
        if look in _COVERS:
            return _COVERS[look](rng, self.assets)
        if look is Look.BACK and self.assets.backs:
            return self.assets.backs[number]
        if look in (Look.LID, Look.PAGE, Look.BACK):
            return self._print(look)
        return covers.plain(rng, self._paint(patch))

    def _paint(self, patch: PaintedPatch) -> tuple[float, float, float]:
        rng = self.rng
        if patch.look is Look.KING:
            return PLAYER_COLOURS[self.colours[patch.number]]
        if patch.look is Look.KNIGHT:
            value = rng.uniform(0.45, 0.8) if patch.number else rng.uniform(0.05, 0.3)
            return hsv(rng.random(), rng.uniform(0, 0.15), value)
        cards = (165, 140, 110), (150, 148, 145), (215, 208, 195)
        sky = ((150, 175, 210),) * 2 * (patch.look is Look.WALL_EDGE)
        return shaded(pick(rng, cards + sky), rng.uniform(0.55, 1.15))

    def _print(self, look: Look) -> Pixels:
        """A lid or a page, sometimes with the game's art much enlarged."""
        rng, choice = self.rng, self.rng.random()
        if self.assets.lids and choice < (0.6 if look is Look.LID else 0.2):
            lid, cut = pick(rng, self.assets.lids), rng.integers(0, pick(rng, (1, SIDE)), 4)
            return lid[cut[0] : len(lid) - cut[1], cut[2] : len(lid) - cut[3]]
        if choice > 0.88:
            left, top = rng.integers(0, 190), rng.integers(0, 70)
            return pick(rng, self.edition.dominoes)[top : top + 56, left : left + 56]
        return printed_page(rng, self.assets)

    def _any_number(self) -> int:
        is_rare = self.rng.random() < 0.15
        return pick(self.rng, _RARE_DOMINOES if is_rare else range(1, len(BASE_BOX) + 1))

    def _half_picture(self, half: int, side: int) -> Pixels:
        """One of the edition's halves, turned to lie on the left (0) or the right (1)."""
        picture = np.hsplit(self.edition.dominoes[half // 2], 2)[half % 2]
        return picture if half % 2 == side else picture[::-1, ::-1]

    def _of_face(self, face: Square, side: int) -> tuple[Pixels, Label]:
        """A square of another box. Its details say nothing of its domino."""
        rng, kind = self.rng, KINDS.index(face)
        if kind == TOWN_KIND:
            return town_square(rng, self.assets), Label(kind)
        half = pick(rng, [half for half, own in enumerate(HALVES) if own == face])
        return self._half_picture(half, side), Label(kind)

    def _half(self, number: int, side: int) -> tuple[Pixels, Label]:
        rng, photographed = self.rng, self.assets.queendomino.squares
        if self.box is not BASE_BOX:
            return self._of_face(self.box[number - 1][side], side)
        half = 2 * (number - 1) + side
        if rng.random() < self.mismatched:
            half = 2 * (self._any_number() - 1) + int(rng.integers(2))
        kind = KINDS.index(HALVES[half])
        if rng.random() < self.real_squares:
            picture = np.rot90(pick(rng, self.assets.squares[kind]), int(rng.integers(4)))
            return resized(np.ascontiguousarray(picture), SIDE, SIDE), Label(kind, is_exact=False)
        if rng.random() < self.towns:
            return town_square(rng, self.assets), Label(TOWN_KIND)
        if rng.random() < self.towns and kind in photographed:
            return pick(rng, photographed[kind]), Label(kind, is_exact=False)
        if rng.random() < self.recrowned:
            face = pick(rng, BASE_FACES)
            picture = crowns_of(self.edition).square(rng, face)
            return picture, Label(KINDS.index(face), is_exact=False)
        is_printed_so = self.edition is not self.assets.drawn
        return self._half_picture(half, side), Label(kind, half if is_printed_so else UNKNOWN)

    def _domino(self, patch: PaintedPatch) -> Pixels:
        if self.invented:
            self.labels |= {(patch, side): Label(FOREIGN_KIND) for side in range(2)}
            return self.invented.domino(self.rng)
        number = self._any_number() if self.shuffled else patch.number
        (left, self.labels[patch, 0]), (right, self.labels[patch, 1]) = (
            self._half(number, side) for side in range(2)
        )
        return self._printed(np.hstack([left, right]))

    def _photographed_kingdom(self, patch: PaintedPatch) -> Pixels:
        photo = pick(self.rng, self.assets.flattened)
        colour = CASTLE_COLOURS.index(photo.castle_colour) if photo.castle_colour else UNKNOWN
        for place, kind in enumerate(np.ravel(photo.kinds).tolist()):
            self.labels[patch, place] = Label(kind, colour=colour, is_exact=False)
        return np.asarray(cv2.convertScaleAbs(photo.pixels, alpha=self.rng.uniform(1, 1.5)))

    def _printed(self, artwork: Pixels) -> Pixels:
        return self.printing.of(self.rng, artwork) if self.printing else artwork

    def _castle(
        self, player: int, *, is_solid: bool, is_standing: bool
    ) -> tuple[Pixels, Pixels, Label]:
        """A start tile, its castle's wall, and what they tell."""
        rng, queendomino = self.rng, self.assets.queendomino
        colourless = Label(CASTLE_KIND, colour=NO_COLOUR)
        if is_solid or self.invented or rng.random() < self.invented_castles:
            return *invented_castle(rng), colourless
        if self.towns or self.box is not BASE_BOX:
            from_above = not is_standing and rng.random() < 0.5
            tile = pick(rng, queendomino.castles if from_above else queendomino.start_tiles)
            return tile, pick(rng, queendomino.walls), colourless
        colour = self.colours[player] if player < len(self.colours) else pick(rng, CASTLE_COLOURS)
        label = Label(CASTLE_KIND, colour=CASTLE_COLOURS.index(colour))
        tile, wall = (
            self._printed(one[colour]) for one in (self.edition.start_tiles, self.edition.walls)
        )
        if rng.random() >= self.other_castles:
            return tile, wall, label
        kingdoms = [one for one in self.assets.flattened if one.castle_colour == colour]
        if (choice := rng.random()) < 0.3:
            grey = cv2.cvtColor(tile, cv2.COLOR_RGB2GRAY)[..., None]
            tile = (grey * (1.08, 1.02, 0.88)).clip(0, 255).astype(np.uint8)
            if choice < 0.12:
                lawn = pick(rng, ((150, 190, 70), (150, 190, 70), any_colour(rng)))
                cv2.rectangle(tile, (0, 0), (SIDE - 1,) * 2, lawn, int(rng.integers(12, 40)))
            return tile, wall, label if is_standing else colourless
        if choice < 0.6 and kingdoms and not is_standing:
            return pick(rng, kingdoms).castle(), wall, label._replace(is_exact=False)
        return pick(rng, self.assets.start_tiles[colour]), wall, label._replace(is_exact=False)
