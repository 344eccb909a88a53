"""The colour of each terrain in the terminal and on annotated photos."""

from scorer.rules.kingdom import Terrain

TERRAIN_RGB: dict[Terrain, tuple[int, int, int]] = {
    Terrain.WHEAT: (245, 200, 60),
    Terrain.FOREST: (25, 105, 60),
    Terrain.LAKE: (35, 110, 205),
    Terrain.GRASSLAND: (150, 215, 90),
    Terrain.SWAMP: (185, 160, 125),
    Terrain.MINE: (60, 55, 65),
}


def ink_on(background: tuple[int, int, int]) -> tuple[int, int, int]:
    """Black or white, whichever reads better."""
    red, green, blue = background
    return (0, 0, 0) if 0.3 * red + 0.6 * green + 0.1 * blue > 130 else (255, 255, 255)
