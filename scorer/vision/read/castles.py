"""Finds a kingdom's one castle where none, or more than one, was seen."""

from dataclasses import replace

import numpy as np

from scorer.vision.read import thresholds
from scorer.vision.read.quality import BoxCheck
from scorer.vision.reading import CASTLE_KIND, Obstacle, Reading


def with_unknown_castle(reading: Reading, box: BoxCheck) -> Reading:
    """Where no castle was seen, let the strangest tile be it, if the rest is then a kingdom.

    Its colour stays unknown.
    """
    chances = reading.probabilities
    is_seen = chances[..., CASTLE_KIND].max() > 0.5
    if is_seen or reading.clear_squares < thresholds.OVER_A_DRAFT_ROW_SQUARES:
        return reading
    strangeness = (1 - chances[..., :CASTLE_KIND].max(axis=2)) * reading.filled
    strange = strangeness > thresholds.STRANGE_TILE_CHANCE
    if not 0 < strange.sum() <= thresholds.MOST_STRANGE_SQUARES:
        return reading
    share = np.where(strange, strangeness * thresholds.UNKNOWN_CASTLE_SHARE, 0)
    chances = chances * (1 - share[..., None])
    chances[..., CASTLE_KIND] += share
    # The classifier did not know this castle, so it may take parts of it for the squares behind.
    spots = np.indices(strange.shape).transpose(1, 2, 0)
    likeliest = np.unravel_index(chances[..., CASTLE_KIND].argmax(), strange.shape)
    is_beside = np.abs(spots - likeliest).max(axis=2) == 1
    hidden = is_beside * reading.filled * reading.obstacle_chances.max(axis=2)
    faces = chances[..., :CASTLE_KIND]
    faces += hidden[..., None] * (faces.mean(axis=2, keepdims=True) - faces)
    colours = reading.colour_chances if reading.has_castle else ()
    guess = replace(reading, probabilities=chances, colour_chances=colours)
    fit = box(guess)
    return guess if fit and fit.cost < thresholds.UNKNOWN_CASTLE_NATS else reading


def with_one_castle(reading: Reading, box: BoxCheck) -> Reading:
    """Where several castles were seen apart, take all but the box's choice for covered squares.

    The classifier has learned that a castle may look like anything, even a small printed tile.
    """
    chances = reading.probabilities.copy()
    alike = chances[..., CASTLE_KIND] > 0.5
    places = np.argwhere(alike)
    if (
        len(places) < 2 or np.ptp(places, axis=0).max() < 2
    ):  # A castle also shows on its neighbours.
        return reading
    faces = chances[alike, :CASTLE_KIND] + 1e-9
    guesses = (faces / faces.sum(axis=1, keepdims=True) + 1 / CASTLE_KIND) / 2
    moved = chances[alike, CASTLE_KIND] * thresholds.FALSE_CASTLE_SHARE
    chances[alike, :CASTLE_KIND] += moved[:, None] * guesses
    chances[alike, CASTLE_KIND] -= moved
    guess = replace(reading, probabilities=chances, obstacles=reading.obstacle_chances.copy())
    if not (fit := box(guess)):
        return reading
    castle = next(place for place, square in fit.squares.items() if square.is_castle)
    for row, col in places[np.abs(places - castle).max(axis=1) > 1]:
        guess.obstacle_chances[row, col, Obstacle.THING] = 1
    # The colour was read at the likeliest castle.
    is_likeliest = chances[castle][CASTLE_KIND] == chances[..., CASTLE_KIND].max()
    return guess if is_likeliest else replace(guess, colour_chances=())
