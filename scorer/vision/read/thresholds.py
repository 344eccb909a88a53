"""Every threshold and weight of reading, in the order that they are used.

A name ends in its unit. PIXELS are those of the picture that the detector saw, unless a comment
says otherwise. SIDES are lengths, in sides of one square.
"""

# Where to look

FIRST_LOOK_AREA_PIXELS = 128_000  # Enough for most photos of one kingdom.
SCALE_STEP_FACTOR = 2.2  # Squares that were too small to notice become a good size.
LONGEST_DECODE_PIXELS = 2100  # A decoded photo is at most twice this long, which bounds the memory.
SMALL_SQUARE_PIXELS, LARGE_SQUARE_PIXELS = 17, 70  # Outside these, another look does better.
TABLE_REACH_SIDES = 30  # 120 cm, which spans a dining table.
PLANE_SQUARES = 16  # Fewer give too rough a plane for the far table, which then gets a finer look.
FLAT_SQUARE_PIXELS = 22  # In the flattened table. The detector's time grows with its square.
FAINTEST_SQUARE_PIXELS = 5  # In the full photo. A smaller square cannot even be noticed.
COARSEST_SAMPLING_FACTOR = 1.85  # A crop that skips more of the photo's pixels shows artefacts.

# Squares and groups

SQUARE_HEAT = 0.3  # Under even odds, because the survey can still reject a false square.
SAME_SQUARE_SIDES = 0.58  # Two centres this close are one square.
MOST_SLIP_SIDES = 0.45  # At a half, a square is as near the next row. Also for a misfit in shape.
PERSPECTIVE_SQUARES = 5  # Fewer show their slant, but not how fast they shrink with distance.
# Training crowds its kingdoms far more than players do, so the survey doubts too much whose a
# square is. A seam that is off by less than this adds these log odds that it is the group's own.
FLUSH_SIDES, FLUSH_NATS = 0.12, 5.0
JOINING_CHANCE = 0.1  # A place so likely to be a group's own links the squares on its two sides.
MOST_DETECTIONS, MOST_SURVEYS = 400, 24  # Bound the time spent on a patterned cloth.
POSSIBLE_PLAYER_CHANCE = 0.15  # That a group is a kingdom. From this, leaving it out needs a look.
# A spare castle may lie beside two loose dominoes, and a draft row has up to five.
SPARE_CASTLE_SQUARES, DRAFT_ROW_SQUARES = 5, 10

# Places

WORTH_READING_CHANCE = 0.003  # That a place holds the group's square, by the survey.
# Added to the odds that a thing lies on a place beside a group. It about halves the hidden dominoes
# that go unnoticed, for a question at one table in twenty.
COVER_NATS = 1.5
FURTHEST_OUTSIDE_SIDES = 0.33  # A place centred further past the frame shows too little to read.
MOST_CROPS_AT_ONCE = 64  # Bounds the network's memory.
# The least sure crops are read again in other turns.
SECOND_LOOK_CHANCE, MOST_SECOND_LOOKS = 0.98, 6
MOST_HIDDEN_PLACES = 3  # Whose neighbours get a close look. It bounds the time in a poor photo.
# The two networks see the same pixels, and a domino's two places err together, so the evidence
# for a tile does not simply add up.
SURVEY_WEIGHT, CLASSIFIER_WEIGHT, OWNER_WEIGHT = 0.6, 0.4, 0.6
# Where 95% of a held-out picture's plain squares were sure, 4 of those were wrong, not the 73 that
# their chances foretold. Between these shares, the power that mends this sets in.
CLEAR_VIEW_SHARES, CLEAR_VIEW_POWER = (0.85, 0.95), 1.4
# The least chance of another face, in plain view and covered. Tables are stranger than training.
MISREAD_CHANCES = 1e-4, 0.03
MISREAD_COVER_CHANCE = 0.8  # The same, where the survey is sure that a thing hides all of it.
POSSIBLE_CASTLE_CHANCE = 0.1  # A castle seen from the side shares its chance with what it hides.
CASTLE_SCALE_SIDES = 0.6  # What 32 pixels of a castle's crop span, from above.
