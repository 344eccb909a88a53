"""The numbers that steer the search for kingdoms, and the merging of views.

A cost is in nats: one more nat makes a thing e times less likely.
"""

# What a half says of its domino.
MISTAKEN_SIDE_CHANCE, MISTAKEN_HALF_CHANCE = 0.01, 0.01
"""What is added to the chance of each side, and of each partner, however sure the classifier is."""
KNOWN_PRINT_NATS, PLAIN_DOMINO_ODDS = 4.0, 4.0
"""The log odds that a box has the learned details, and how well a domino must fit to test that."""
STRANGE_CASTLE_SHARE = 0.1
"""Of the chance that a tile is no known face: that it is an unknown box's castle."""
UNSEEN_SQUARE_CHANCES = 1e-3, 0.4
"""The least chance of a square where none was seen: beside one that was, and under a thing."""

# The search.
CLEAR_EVIDENCE_NATS = 14.0
"""The box may not overrule more than this. Past it, the reading stands and a person is asked."""
HORIZON_NATS = 7.0
"""Kingdoms this much worse than the best, at odds of 1,000 to 1, no longer matter."""
MOST_STEPS, MOST_CUTS = 4000, 250
"""How many choices are tried, and how many kingdoms are kept, so that noise cannot stall."""
SECOND_BOX_NATS, MOST_SHARED_WAYS = 5.0, 48
"""The cost of believing that a game has two boxes, and how many ways the others may be."""

# What games usually produce.
MISPLACED_NATS, OVERSIZE_NATS = 1.9, 2.5
"""People do break the side-to-side rule, and pass 5 x 5 or 7 x 7, so these only tip the odds."""
DISCARD_ODDS = 0.2
"""That a domino which breaks a rule is a discard. Beside a nearly full kingdom, that it is not."""
MOST_DISCARDS, FEWEST_KEPT_SQUARES = 2, 9
"""Up to two dominoes may be discards, beside at least a castle and four dominoes."""

# Castles.
MISREAD_COLOUR_CHANCE = 0.01
"""Of one castle read as two colours, or two castles of a game as one."""
MOST_CASTLES_TOGETHER = 6
"""Every way to colour them is tried, so more castles are coloured one by one."""

# How clearly a view shows a place. Clarity runs from 0 to 1.
FROM_ABOVE_SQUASH = 0.92
"""The cosine of 23 degrees. In a steeper view, the castle hides nothing."""
UNREADABLE_SHARE = 0.2
"""With less of a place in the frame, nothing of it is seen. With as little outside, all is."""
AMPLE_DEPTH_PIXELS, GENTLE_SQUASH = 40, 0.6
"""With shallower squares, or a lower view, the networks are too sure of themselves."""
HIDDEN_CLARITY = 0.1
"""What is left of a place's clarity when something hides it, or the view never examined it."""

# Whether two views show one kingdom. Support is the log odds against a chance likeness.
CONVINCING_SUPPORT_NATS = 15.0
"""A castle and about six more squares, or four if the castle's colour is known."""
SUSPICIOUS_SUPPORT_NATS = 6.0
"""A castle and one domino. Half of it is enough for two readings at one place on the table."""
OVERLAPPING_SHARE = 0.6
"""Of the smaller reading's squares. Views that share fewer must add up to one legal kingdom."""
POSES_TRIED = 3
"""Only the turns and shifts with the most votes are compared in full."""
SAME_SPOT_SHARE = 0.005
"""Of the photo's size: what resizing or compressing a photo does to a square's corners."""
SLACK_GROWTH = 0.15
"""A place on the table may be found a square off, and this much more with each square away."""

# Joining the views.
UNCLEAR_VIEW_POWER = 4
"""Applied to a view's share of clear squares, so one unclear square in six halves its weight."""
DISPUTED_SHARE = 0.6
"""Of a place's chances, spread evenly over what the views saw clearly, so that it is asked."""
TIED_CHANCE = 0.25
"""Two kinds above this chance are a disagreement that an earlier merge left to the players."""
