"""The numbers that steer teaching, and the doubt of a taught box.

A score is the textures' verdict on a face: 3 for a perfect fit, 1 for the right terrain or crowns
alone. A likeness is the correlation of two patterns.
"""

# Finding a lesson's kingdom.
MOST_MISSED_PLACES = 4
"""The squares that were found may differ from the typed outline by two dominoes."""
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
allow that face, and where they do not, as when two squares were typed in each other's place."""

# Reading. The first three were fitted by maximum likelihood, and then lowered by a fifth.
SCORE_NATS, LIKENESS_NATS = 3.0, 25.0
CHANCE_LIKENESS = 0.35
"""Different halves are about so alike, so only what is above this counts."""
UNSHOWN_FACE_NATS = 1.0
"""How far a face that was never shown stays behind its terrain's best, so that it is asked."""
HIDDEN_SHARE = 0.5
"""Of the evidence, what is left where something hides part of the square."""
FAMILIAR_LIKENESS = 0.5
"""With a lower median, a kingdom is not of this box."""
CLEARER_SHARE = 0.04
"""Of a photo's squares: how many more the box must read clearly to replace the built-in reader."""
WORTH_READING_CHANCE = 0.01
