"""What a place's colour says of its terrain."""

import numpy as np

from scorer.teaching.colouring import Swatches, colour_nats

WHEAT, WOOD = (0.4, 0.4, -1.5), (0.2, 0.05, -1.0)


def test_bare_wood_that_passes_for_a_plain_half_does_not_vouch_for_its_own_colour():
    seen = Swatches(np.array([*[WHEAT] * 3, *[WOOD] * 2]), np.array(["wheat"] * 5))
    taught = Swatches(np.array([WHEAT] * 4), np.array(["wheat"] * 4))
    nats = colour_nats(seen, taught, np.full((5, 4), 0.7), np.array(["wheat", "lake"]))
    assert np.sign(nats).tolist() == [[1, 0]] * 3 + [[-1, 0]] * 2


def test_a_plain_half_keeps_its_terrain_where_shine_pales_every_colour():
    colours = np.array([WHEAT, (-1.6, -0.3, 0.7), (-0.6, 0.3, -0.9), (-0.2, -0.3, -0.5)])
    terrains = np.array(["wheat", "lake", "grassland", "swamp"])
    taught = Swatches(colours.repeat(3, axis=0), terrains.repeat(3))
    alike = np.vstack([np.eye(12)[[0, 1, 3, 6, 7, 9]], np.zeros(12)])
    seen = [0, 0, 1, 2, 2, 3, 1]
    nats = colour_nats(Swatches(colours[seen] / 2, terrains[seen]), taught, alike, terrains)
    assert np.sign(nats[-1]).tolist() == [-1, 1, -1, -1]
