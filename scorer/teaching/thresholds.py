"""The numbers that steer teaching, and the doubt of a taught box.

A score is the textures' verdict on a face: 3 for a perfect fit, 1 for the right terrain or crowns
alone. A likeness is the correlation of two patterns.
"""

# Finding a lesson's kingdom.
MOST_MISSED_PLACES = 8
"""The squares that were found may differ from the typed outline by four dominoes."""
MOST_COLOUR_SPREAD = 0.6
"""Within terrains, as a share of the kingdom's. A grid that is laid on wrongly gives about 1."""
MISSED_PLACE_SPREAD = 0.1
"""What a missed place, or a castle in the wrong place, counts for beside that spread."""

# Learning.
MOST_SQUARES_A_FACE = 26
"""All of one game's. This bounds the file, and the time to teach and to read."""
FILTERS, COPIES, RIDGE = 192, 8, 0.05
RIVAL_SCORE, OVERRULING_SCORE = -0.5, 1.2
"""By how much another face must outscore the typed one to put it in doubt: where the dominoes
allow that face, and where they do not, as when two terrains were typed in each other's place."""
MENDING_SCORE = -1.5
"""And where only that face lets the box build the game. Half the way to a clear no."""

# Filling squares in while a box is entered.
QUICK_FILTERS = 64
FILLED_RESEMBLANCE, FILLED_LEAD = 0.85, 0.1
"""A square must be so like a named one, and by so much more than any with another name. That
leaves about 37 of a game's 96 to be named, and one to be mended. With 0.7 it is 33 and two."""

# Reading.
SCORE_NATS, LIKENESS_NATS = 3.75, 80.0
"""For a score, and for the cube of a likeness, since different halves are a little alike too.
They were fitted by maximum likelihood on other games and scans, and the second was lowered."""
UNTAUGHT_LIKENESS = 0.42
"""A half that no lesson had explains a square as well as a taught one that is so like it."""
TERRAIN_LIKENESS = 0.55
"""Halves of one terrain with other crowns are often so alike."""
ASKED_NATS = 1.2
"""How far an unshown or a disputed face stays behind: not the best guess, but still asked about."""
TILE_NATS = 5.0
"""What a recognised half adds to the odds of a tile, of which the networks are unsure."""
KIN_LIKENESS = 0.6
"""A square so like a taught one shows what colour its terrain has in this photo."""
LIGHT_FITS, LIGHT_RIDGE = 3, 0.05
"""How often the change of light is fitted, and how firmly it is held to a plain shift."""
KIN_COLOUR_DISTANCES, KIN_COLOUR_NATS = (0.25, 0.55), (5.0, -6.0)
"""What a place's median distance from such colours adds to the odds of a tile."""
TERRAIN_COLOUR_SHARE = 0.7
"""Of those, what also counts for the terrain. Its textures have told some of that already."""
MISTAKEN_SEAM_CHANCE = 0.15
"""What is added to the chance of each side, for where the other half lies."""
HIDDEN_SHARE = 0.5
"""Of the evidence, what is left where something hides part of the square."""
RECOGNISED_LIKENESSES = 0.45, 0.7
"""A square that was never taught seldom passes the first, and nearly never the second."""
FAMILIAR_LIKENESS, FAMILIAR_SHARE = 0.5, 1 / 3
"""A kingdom is of this box if such a share of its squares are so like taught ones."""
CLEARER_SHARE = 0.04
"""Of a photo's squares: how many more the box must read clearly to replace the built-in reader."""
WORTH_READING_CHANCE = 0.01
