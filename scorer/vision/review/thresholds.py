"""The numbers that decide when a person is asked, and what they are told."""

# The view. A fault past the first of two numbers asks by itself; past the second, it is named as
# the reason for a doubt.
BLURRED_SHARPNESS, SOFT_SHARPNESS = 0.065, 0.12
"""Fine detail over coarse detail: 0.25 in a sharp photo, and 1/16 when no fine detail is left."""
FEWEST_SQUARE_PIXELS, SHALLOW_SQUARE_PIXELS = 20, 24
"""A square's side, and its depth in a slanted view. A crown is then two pixels wide."""
DARK_BRIGHTNESS = 45
"""The squares' mean, of 255. Below it, noise drowns the artwork."""
STEEPEST_SQUASH = 0.24
"""The cosine of 76 degrees, where training ends and a castle hides four squares."""
TOUCHING_FRAME_SQUARES = 0.6
"""From a square's centre to the photo's edge. A solitaire has no size, so it may go on there."""

# The pieces.
FOREIGN_TILE_CHANCE = 0.8
"""From this chance that a tile is from another game, a poor view is no longer the explanation."""
OTHER_HALF_COVERED_CHANCE = 0.05
"""A gap with one place covered may hold a domino, unless its other place is plainly bare."""
LEGIBLE_SHARE = 0.55
"""Of a kingdom's squares. With fewer read clearly, the view or the artwork is at fault."""
STRANGE_ARTWORK_SQUARES, STRANGE_ARTWORK_SHARE = 4, 0.25
"""So many unsure squares in a good view mean unknown artwork."""
LEFT_BEHIND_SHARE = 0.25
"""Players lay in turn, so such a share of the largest kingdom is a spare castle and a domino."""
SLIPPED_SQUARES, UNPLAYED_SHARE = 4, 0.6
"""Players often break the side-to-side rule with two dominoes, but not with most of a kingdom."""

# Doubt about squares.
MOST_RISK = 0.03
"""The chance of a wrong total. A review costs a glance, and a wrong score costs the game."""
DOUBTFUL_PLACE_CHANCE = 0.15
"""A place so likely to be something else is marked and asked about, since it may change a bonus."""
MARKED_IN_REVIEW_CHANCE = 0.01
"""Someone who is looking anyway is shown more."""
OFFERED_COVER_CHANCE = 0.3
"""From this chance of a cover, a square is offered for a giant. Passing it over costs one tap."""
MOST_MARKED_PLACES, MOST_ALTERNATIVES = 8, 3
"""What a person can take in at a glance."""
ALTERNATIVE_SHARE = 0.05
"""Of the likeliest alternative's chance. Less likely ones are not worth offering."""
IN_VIEW_SHARE = 0.4
"""With less of a place in the photo, nobody could answer for it from a close-up."""

# How far a doubt reaches.
LEFT_OUT_ODDS = 0.02
"""The most that all the kingdoms outside a total's range may weigh, against the likeliest."""
LEAST_EXPLORED_NATS = 4.0
"""A search that stopped before odds of 55 to 1 may have missed the truth, so it gives no bound."""
MOST_WAYS = 150
"""Every way is stored, and scored after each tap. So many would bound little anyway."""
