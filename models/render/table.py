"""Sets a table: kingdoms, and the clutter of a finished game around them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from models.render.artwork import PLAYER_COLOURS
from models.render.assets import Assets, Edition, Flattened
from models.render.camera import rotation
from models.render.chance import any_colour, log_uniform, pick
from models.render.covers import large_cover, random_cover, wooden_piece
from models.render.crowns import crowns_of
from models.render.invented_castles import invented_castle
from models.render.layout import DominoLayout, resting_places
from models.render.pieces import NO_COLOUR, THICKNESS, UNKNOWN_COLOUR, Castle, King, Solid, Tile
from models.render.printing import Printing
from models.render.surfaces import foreign_square, scribble, surface
from models.render.towns import town_square
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE_COLOURS, Position, sides
from scorer.vision.reading import CASTLE_KIND, FACES, FOREIGN_KIND, KINDS, TOWN_KIND, Floats, Pixels

_TERRAIN_FACES = [face for kind, face in enumerate(FACES) if kind != TOWN_KIND]


@dataclass
class Tabletop:
    rng: Generator
    assets: Assets
    edition: Edition
    real_squares: float = 0
    """The share of dominoes put together from photographs of single squares."""
    foreign: float = 0
    """The share of squares from another game."""
    plain_start_tiles: float = 0
    """The share of start tiles from the first printing, which have no colour."""
    towns: float = 0
    """The share of squares that are towns."""
    recrowned: float = 0
    """The share of squares whose crowns have nothing to do with their building."""
    invented_castles: float = 0
    """The share of start tiles and castles that no known box has."""
    invent_castle: Callable[[Generator, Floats, float], tuple[Pixels, Solid]] = invented_castle
    owners_squares: bool = False
    """Whether the squares are those from owners' photos, for the kinds that they show."""
    printing: Printing | None = None
    tiles: list[Tile] = field(default_factory=list)
    solids: list[Solid] = field(default_factory=list)
    gaps: list[Tile] = field(default_factory=list)
    """The empty places in and around the kingdoms."""
    hot_spots: list[Floats] = field(default_factory=list)
    """Where a lamp is mirrored brightly enough to white the table out."""

    @property
    def _is_queendomino(self) -> bool:
        return bool(self.towns) or self.edition.box is not BASE_BOX

    def _real_square(self, kind: int) -> Pixels:
        return np.rot90(pick(self.rng, self.assets.squares[kind]), int(self.rng.integers(4)))

    def domino(self, number: int, centre: Floats, angle: float) -> Tile:
        texture = self.edition.dominoes[number - 1]
        kinds = [KINDS.index(half) for half in self.edition.box[number - 1]]
        if self.owners_squares and all(kind in self.assets.owners for kind in kinds):
            texture = np.hstack([pick(self.rng, self.assets.owners[kind]) for kind in kinds])
            return Tile(texture, centre, angle, (2, 1), tuple(kinds), exact=False)
        if self.rng.random() < self.real_squares:
            texture = np.hstack([self._real_square(kind) for kind in kinds])
            return Tile(texture, centre, angle, (2, 1), tuple(kinds), exact=False)
        if self.foreign or self.towns or self.recrowned:
            halves = np.hsplit(texture, 2)
            for half in range(2):
                halves[half], kinds[half] = self._swapped(halves[half], kinds[half])
            texture = np.hstack(halves)
        return Tile(self._printed(texture), centre, angle, (2, 1), tuple(kinds))

    def _swapped(self, picture: Pixels, kind: int) -> tuple[Pixels, int]:
        """A square and its kind, or at times another in its place."""
        rng, queendomino = self.rng, self.assets.queendomino
        if rng.random() < self.foreign:
            return foreign_square(rng, self.assets), FOREIGN_KIND
        if rng.random() < self.towns:
            return town_square(rng, self.assets), TOWN_KIND
        if rng.random() < self.towns and kind in queendomino.squares:
            return pick(rng, queendomino.squares[kind]), kind
        if rng.random() < self.recrowned:
            face = pick(rng, _TERRAIN_FACES)
            return crowns_of(self.edition).square(rng, face), KINDS.index(face)
        return picture, kind

    def _printed(self, artwork: Pixels) -> Pixels:
        return self.printing.of(self.rng, artwork) if self.printing else artwork

    def _add_colourless_castle(self, centre: Floats, angle: float, standing: bool) -> None:
        """Queendomino's, or an invented one."""
        rng, queendomino = self.rng, self.assets.queendomino
        twist = angle + (rng.normal(0, 0.1) if rng.random() < 0.8 else rng.uniform(0, 7))
        foot = centre + rng.normal(0, 0.04, 2)
        if self._is_queendomino:
            texture = pick(rng, queendomino.start_tiles)
            if not standing and rng.random() < 0.5:
                texture = pick(rng, queendomino.castles)
            castle: Solid = Castle(
                pick(rng, queendomino.walls), foot, twist, rng.uniform(0.8, 1.15)
            )
        else:
            texture, castle = self.invent_castle(rng, foot, twist)
        self.tiles.append(Tile(texture, centre, angle, (1, 1), (CASTLE_KIND,), colour=NO_COLOUR))
        if standing:
            self.solids.append(castle)

    def add_castle(self, colour: str, centre: Floats, angle: float, standing: bool) -> None:
        rng = self.rng
        angle += int(rng.integers(4)) * np.pi / 2
        if self.owners_squares and CASTLE_KIND in self.assets.owners:
            texture = pick(rng, self.assets.owners[CASTLE_KIND])
            self.tiles.append(Tile(texture, centre, angle, (1, 1), (CASTLE_KIND,), exact=False))
            return
        if self._is_queendomino or (self.invented_castles and rng.random() < self.invented_castles):
            self._add_colourless_castle(centre, angle, standing)
            return
        texture = self._printed(self.edition.start_tiles[colour])
        tile = Tile(texture, centre, angle, (1, 1), (CASTLE_KIND,))
        tile.colour = CASTLE_COLOURS.index(colour)
        photographed = [one for one in self.assets.flattened if one.castle_colour == colour]
        if not standing and photographed and rng.random() < 0.25:
            tile.texture, tile.exact = pick(rng, photographed).castle(), False
        elif not standing and self.assets.squares and rng.random() < max(self.real_squares, 0.2):
            tile.texture, tile.colour = self._real_square(CASTLE_KIND).copy(), UNKNOWN_COLOUR
            tile.exact = False
        elif rng.random() < self.plain_start_tiles:
            grey = tile.texture.mean(axis=2, keepdims=True)
            tile.texture = (grey * (1.08, 1.02, 0.88)).clip(0, 255).astype(np.uint8)
            tile.colour = tile.colour if standing else NO_COLOUR
        self.tiles.append(tile)
        if standing:
            twist = rng.normal(0, 0.1) if rng.random() < 0.85 else rng.uniform(0, 7)
            wall, foot = self.edition.walls[colour], centre + rng.normal(0, 0.04, 2)
            self.solids.append(Castle(wall, foot, angle + twist, rng.uniform(0.8, 1.15)))

    def add_extra_castles(self, count: int) -> None:
        """Stand castles in place of some squares, so that one scene teaches many hidden ones."""
        whole = [tile for tile in self.tiles if len(tile.kinds) == 2]
        for index in self.rng.permutation(len(whole))[: min(count, len(whole) // 4)]:
            tile = whole[index]
            covered, kept = tile.square_corners()[:, :, :2].mean(axis=1)
            tile.texture = np.hsplit(tile.texture, 2)[1]
            tile.centre, tile.squares, tile.kinds = kept, (1, 1), tile.kinds[1:]
            standing = self.rng.random() < 0.85
            self.add_castle(pick(self.rng, CASTLE_COLOURS), covered, tile.angle, standing=standing)

    def _square_centres(self) -> list[Floats]:
        return [c for t in self.tiles if t.kinds for c in t.square_corners()[..., :2].mean(axis=1)]

    def add_wooden_pieces(self, count: int) -> None:
        """Queendomino's knights and towers, on any squares."""
        squares = self._square_centres()
        for _ in range(count):
            at = pick(self.rng, squares) + self.rng.uniform(-0.3, 0.3, 2)
            self.solids.append(wooden_piece(self.rng, at))

    def add_large_covers(self, count: int) -> None:
        """Lay hands, phones or paper over the edge of what is on the table."""
        squares = np.array(self._square_centres())
        for _ in range(count):
            gap = pick(self.rng, self.gaps).centre
            at = squares[np.hypot(*(squares - gap).T).argmin()]
            across, down = gap - at
            angle = float(np.arctan2(down, across)) + self.rng.normal(0, 0.7)
            self.solids.append(large_cover(self.rng, pick(self.rng, (at, at, gap)), angle))

    def add_obstacles(self, count: int, *, glare: bool = False) -> None:
        """Leave things on some squares and some empty places, or mirror a lamp in them."""
        rng, squares = self.rng, self._square_centres()
        for _ in range(count if squares else 0):
            at = pick(rng, squares) if rng.random() < 0.8 else pick(rng, self.gaps).centre
            at = at + rng.normal(0, pick(rng, (0.08, 0.15, 0.3)), 2)
            if glare:
                self.hot_spots.append(at)
            elif rng.random() < 0.15:
                self.solids.append(
                    King(any_colour(rng), at, rng.uniform(0, 7), rng.uniform(0.5, 1.1))
                )
            else:
                self.solids.append(random_cover(rng, self.assets, at))

    def add_king(self, centre: Floats) -> None:
        colour = pick(self.rng, list(PLAYER_COLOURS.values()))
        self.solids.append(King(colour, centre, self.rng.uniform(0, 7)))

    def add_kingdom(
        self,
        layout: DominoLayout,
        centre: Floats,
        angle: float,
        colour: str,
        *,
        standing: bool,
        slips: int = 0,
        kings: int = 0,
    ) -> Floats:
        """Returns the corners of its tiles."""
        rng, turn, first_tile = self.rng, rotation(angle), len(self.tiles)
        gap = log_uniform(rng, 0.003, 0.05)
        places = resting_places(rng, layout, slips, gap)
        middle = (places.min(axis=0) + places.max(axis=0)) / 2
        places = (places - middle) @ turn.T + centre
        for laid, place in zip(layout.dominoes, places, strict=False):
            down, across = np.subtract(laid.second, laid.first)
            twist = rng.normal(0, 0.004 + gap / 2 + 0.005 * slips)
            tile = self.domino(laid.number, place, angle + float(np.arctan2(down, across)) + twist)
            tile.bottom, tile.top = (laid.layer - 1) * THICKNESS, laid.layer * THICKNESS
            self.tiles.append(tile)
        if layout.castle is not None:
            self.add_castle(colour, places[-1], angle + rng.normal(0, gap), standing)
        for _ in range(kings):
            self.add_king(places[rng.integers(len(places))] + rng.normal(0, 0.35, 2))
        filled = layout.squares()
        around = {side for place in filled for side in sides(place)} - set(filled)
        self._add_gaps(sorted(around), centre - turn @ middle, angle, 1 + gap)
        return np.vstack([tile.corners() for tile in self.tiles[first_tile:]])

    def add_flattened(self, photo: Flattened, centre: Floats, angle: float) -> Floats:
        kinds = tuple(kind for row in photo.kinds for kind in row)
        self.tiles.append(Tile(photo.pixels, centre, angle, (5, 5), kinds, exact=False))
        if photo.castle_colour:
            self.tiles[-1].colour = CASTLE_COLOURS.index(photo.castle_colour)
        around = [
            place
            for along in range(-2, 3)
            for out in (-3, 3)
            for place in ((along, out), (out, along))
        ]
        self._add_gaps(around, centre, angle, 1)
        return self.tiles[-1].corners()

    def _add_gaps(self, places: list[Position], origin: Floats, angle: float, pitch: float) -> None:
        centres = np.array(places)[:, ::-1] * pitch @ rotation(angle).T + origin
        nothing = np.zeros((0, 0, 3), np.uint8)
        self.gaps += [Tile(nothing, centre, angle, (1, 1)) for centre in centres]

    def add_clutter(self, count: int, centre: Floats, reach: float, deck: list[int]) -> None:
        """Scatter things wherever they keep clear of what is already there."""
        rng = self.rng
        for _ in range(count):
            place, angle = centre + rng.uniform(-reach, reach, 2), rng.uniform(0, 7)
            choice = rng.random()
            size = (log_uniform(rng, 1, 6), log_uniform(rng, 1, 6)) if choice < 0.2 else (2, 1)
            if not self._has_room(place, float(np.hypot(*size)) / 2):
                continue
            if choice < 0.2:
                self.tiles.append(Tile(self._print(), place, angle, size, top=rng.uniform(0, 0.1)))
            elif choice < 0.35:
                self.add_king(place)
            elif choice < 0.4:
                self.add_castle(pick(rng, CASTLE_COLOURS), place, angle, rng.random() < 0.7)
            elif choice < 0.7 and self.assets.backs:
                top = THICKNESS * pick(rng, (1, 1, 1, 4, 10))
                self.tiles.append(Tile(pick(rng, self.assets.backs), place, angle, size, top=top))
            else:
                number = deck.pop() if deck else int(rng.integers(1, len(BASE_BOX) + 1))
                self.tiles.append(self.domino(number, place, angle))

    def _print(self) -> Pixels:
        """A score pad, a rulebook or a box lid, sometimes with the game's art much enlarged."""
        if self.rng.random() < 0.3:
            left, top = self.rng.integers(0, 190), self.rng.integers(0, 70)
            return pick(self.rng, self.edition.dominoes)[top : top + 56, left : left + 56].copy()
        picture = surface(self.rng, self.assets)[:160, :160].copy()
        scribble(self.rng, picture, int(self.rng.integers(0, 30)), 40)
        return picture

    def _has_room(self, place: Floats, radius: float) -> bool:
        for tile in self.tiles:
            local = np.abs((place - tile.centre) @ rotation(tile.angle))
            if np.hypot(*np.maximum(local - np.array(tile.squares) / 2, 0)) < radius:
                return False
        return True
