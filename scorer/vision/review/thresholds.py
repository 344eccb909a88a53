"""The numbers that decide when a person is asked, and what they are told."""

# The view. A fault past the first of two numbers asks by itself; past the second, it is named as
# the reason for a doubt.
BLURRED_SHARPNESS, SOFT_SHARPNESS = 0.065, 0.12
"""Fine detail over coarse detail: 0.25 in a sharp photo, and 1/16 when no fine detail is left."""
FEWEST_SQUARE_PIXELS, SHALLOW_SQUARE_PIXELS = 20, 22
"""A square's side, and its depth in a slanted view. A crown is then two pixels wide."""
DARK_BRIGHTNESS = 45
"""The squares' mean, of 255. Below it, noise drowns the artwork."""
WASHED_OUT_BRIGHTNESS = 190
"""Above it, a reflection has whitened the artwork. In bright light the mean stays under 175."""
STEEPEST_SQUASH = 0.24
"""The cosine of 76 degrees, where training ends and a castle hides four squares."""
TOUCHING_FRAME_SQUARES = 0.6
"""From a square's centre to the photo's edge. A solitaire has no size, so it may go on there."""

# The pieces.
FOREIGN_TILE_CHANCE = 0.8
"""From this chance that a tile is from another game, a poor view is no longer the explanation."""
LEGIBLE_SHARE = 0.55
"""Of a kingdom's squares. With fewer read clearly, the view or the artwork is at fault."""
STRANGE_ARTWORK_SQUARES, STRANGE_ARTWORK_SHARE = 4, 0.2
"""So many unsure squares in a good view mean unknown artwork. Known artwork has one in ten."""
REAL_TILE_HEAT, LEGIBLE_ARTWORK_PIXELS = 0.95, 30
"""The detector's mean confidence, and a square's depth, from which a view counts as good."""
MOST_KINGDOM_SQUARES = 49
"""A full 7 x 7."""
SQUARES_FOR_EACH_STRANGER = 5
"""With more tiles against it than one for so many squares, a kingdom may be part of a heap."""
LEFT_BEHIND_SHARE, WELL_UNDER_WAY_SQUARES = 0.3, 12
"""Players lay in turn, so such a share of a grown kingdom is a spare castle and loose dominoes."""
SLIPPED_SQUARES, UNPLAYED_SHARE = 4, 0.6
"""Players often break the side-to-side rule with two dominoes, but not with most of a kingdom."""
DROPPED_FACE_CHANCE, DROPPED_SLIVER_CHANCE = 0.5, 0.9
"""A square that the box left out is asked about from this chance. Print fools a sliver more."""

# Doubt about squares.
MOST_RISK = 0.03
"""The chance of a wrong total. A review costs a glance, and a wrong score costs the game."""
DOUBTFUL_PLACE_CHANCE = 0.3
"""A place so likely to be something else is asked about, since it may change a bonus."""
OBSTACLE_CHANCE = 0.5
"""From this chance, a place counts as hidden by a thing, by glare or by the castle."""
COVERED_GAP_CHANCE = 0.5
"""The chance of a domino under a hand or a phone in a gap. The photo says nothing either way."""
OFFERED_COVER_CHANCE = 0.3
"""From this chance of a cover, a square is offered for a giant. Passing it over costs one tap."""
MARKED_CHANCE, MARKED_IN_REVIEW_CHANCE = 0.15, 0.01
"""A place is marked from this chance of error. Someone who is looking anyway is shown more."""
MOST_MARKED_PLACES, MOST_ALTERNATIVES = 8, 3
"""What a person can take in at a glance."""
ALTERNATIVE_SHARE = 0.05
"""Of the likeliest alternative's chance. Less likely ones are not worth offering."""
OVERRULED_SHARE = 0.05
"""What is left of the camera's opinion of a place where the box overruled it."""
IN_VIEW_SHARE = 0.4
"""With less of a place in the photo, nobody could answer for it from a close-up."""

# How far a doubt reaches.
RANGE_NATS = 3.5
"""A kingdom is still allowed at odds of up to 33 to 1 against the likeliest."""
LEFT_OUT_ODDS = 0.1
"""The most that all the less likely kingdoms may weigh together, against the likeliest."""
LEAST_EXPLORED_NATS = 3.0
"""A search that stopped before odds of 20 to 1 may have missed the truth, so it gives no bound."""
UNSEEN_DOMINO_ODDS = 0.5
"""That a domino lies where none was read, but a cover or a lone half suggests one."""
ONE_DOMINO_GAP_PLACES = 3
"""A larger covered gap may hold two dominoes."""
MOST_WAYS = 150
"""Every way is stored, and scored after each tap. So many would bound little anyway."""

# Whether the other players' dominoes may clear a doubt.
SCEPTICAL_POWER = 0.4
"""A doubtful square's chances are raised to this power, since the camera is often too sure."""
DECISIVE_MARGIN_NATS = 3.0
"""The margin that must be left even so: odds of 20 to 1."""
WELL_SEEN_CHANCE = 0.9
"""From this chance, the camera has one answer for a square and the box only confirms it."""
