"""The colours of the terminal, of pictures and of the report."""

from scorer.rules.kingdom import Square, Terrain

Rgb = tuple[int, int, int]

TERRAIN_RGB: dict[Terrain, Rgb] = {
    Terrain.WHEAT: (245, 200, 60),
    Terrain.FOREST: (25, 105, 60),
    Terrain.LAKE: (35, 110, 205),
    Terrain.GRASSLAND: (150, 215, 90),
    Terrain.SWAMP: (185, 160, 125),
    Terrain.MINE: (60, 55, 65),
    Terrain.TOWN: (200, 70, 55),
    Terrain.DESERT: (240, 205, 140),
    Terrain.JUNGLE: (20, 115, 90),
    Terrain.QUARRY: (170, 170, 178),
    Terrain.VOLCANO: (85, 45, 45),
}
PAPER: Rgb = (255, 253, 248)
INK: Rgb = (34, 37, 46)
WHITE: Rgb = (255, 255, 255)
DOUBT: Rgb = (225, 30, 90)
MENDED: Rgb = (0, 200, 220)


def ground_of(square: Square) -> Rgb:
    return TERRAIN_RGB[square.terrain] if square.terrain else (235, 235, 235)


def ink_on(background: Rgb) -> Rgb:
    """Black or white, whichever reads better."""
    red, green, blue = background
    return (0, 0, 0) if 0.3 * red + 0.6 * green + 0.1 * blue > 130 else WHITE
