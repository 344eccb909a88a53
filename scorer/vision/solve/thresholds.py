"""The numbers that steer the search for kingdoms, and the merging of views.

A cost is in nats: one more nat makes a thing e times less likely.
"""

# The search.
CLEAR_EVIDENCE_NATS = 12.0
"""The box may not overrule more than this. Past it, the reading stands and a person is asked."""
HORIZON_NATS = 6.0
"""Candidates this much worse than the best, at odds of 400 to 1, no longer matter."""
MOST_GRIDS, MOST_CANDIDATES = 3000, 48
"""How many grids are tried, and how many buildable ones are kept, so that noise cannot stall."""
MOST_TILING_STEPS, SET_UP_STEPS = 5000, 6
"""The bound on the steps of a reading's tilings, and what starting one counts for."""
SECOND_BOX_NATS = 5.0
"""The cost of believing that a game's kingdoms come from two boxes."""

# What games usually produce.
STRONGEST_PRIOR_NATS, MOST_PRIORS = 3.0, 8
"""How far the box's counts may move a candidate, and for how many they are worked out."""
TIED_NATS = 0.01
"""Candidates this close are equally likely. Storing a reading moves a cost by less."""
PRIOR_TILINGS, PRIOR_STEPS = 24, 400
"""The bounds on the ways to cut one candidate into dominoes. Real kingdoms have a few."""
MISPLACED_ODDS = 0.15
"""People do lay out kingdoms that break the side-to-side rule, so it only tips the odds."""
OVERSIZE_NATS = {5: 2.5, 7: 3.0}
"""For passing each span. Most kingdoms fit 5 x 5, and nearly all fit 7 x 7."""

# Squares that stick out of a kingdom.
NEARLY_FULL_SQUARES = {5: 21, 7: 43}
"""For each size. With at most two or three discards, a kingdom has reached its bounds."""
MOST_STRAY_SQUARES, FEWEST_KEPT_SQUARES = 4, 9
"""Up to two dominoes may be discards, beside at least a castle and four dominoes."""
STRAY_BESIDE_FULL_CHANCE, STRAY_CHANCE, STRAY_SLIVER_CHANCE = 0.4, 0.15, 0.999
"""That a square outside the bounds is no part of the kingdom: see `chance_of_stray`."""
SLIVER_SHARE = 0.55
"""With less of a square in view, it is hard to tell from a printed picture."""

# Castles.
SURE_COLOUR_CHANCE = 0.9
"""A wrong colour gives a kingdom to the wrong player, so below this there is no answer."""
REPEATED_COLOUR_ODDS, MISREAD_COLOUR_CHANCE = 0.01, 0.02
"""Of two castles of one colour in a game, and of one castle read as two colours."""
MOST_CASTLES_TOGETHER = 6
"""Every way to colour them is tried, so more castles are coloured one by one."""

# How clearly a view shows a place. Clarity runs from 0 to 1.
FROM_ABOVE_SQUASH = 0.92
"""The cosine of 23 degrees. In a steeper view, the castle hides nothing."""
SURE_CLARITY = 0.9
"""From this clarity, what a photo shows at a place may not be overruled in silence."""
UNREADABLE_SHARE, READABLE_SHARE = 0.2, 0.8
"""Between these shares of a square in the frame, it goes from unreadable to readable."""
AMPLE_DEPTH_PIXELS, GENTLE_SQUASH = 40, 0.6
"""With shallower squares, or a lower view, the networks are too sure of themselves."""
CASTLE_HEIGHT_SQUARES = 1.0
"""A standing castle is about as tall as a square is wide."""
HIDDEN_CLARITY, BEHIND_CASTLE_CLARITY = 0.1, 0.35
"""What is left of a place's clarity when something is seen to hide it, or the castle might."""

# Whether two views show one kingdom. Support is the log odds against a chance likeness.
CONVINCING_SUPPORT_NATS = 15.0
"""A castle and about six more squares, or four if the castle's colour is known."""
SUSPICIOUS_SUPPORT_NATS = 6.0
"""A castle and one domino."""
SLIGHT_SUPPORT_NATS = 3.0
"""Enough for two readings that are known to lie at one place on the table."""
OVERLAPPING_SHARE = 0.6
"""Of the smaller reading's squares. Views that share fewer must add up to one legal kingdom."""
MOST_CLASHING_SQUARES = 2
"""One domino may differ between two views of a kingdom."""
POSES_TRIED = 3
"""Only the turns and shifts with the most votes are compared in full."""
SAME_SPOT_SHARE = 0.005
"""Of the photo's size: what resizing or compressing a photo does to a square's corners."""
SLACK_SQUARES, SLACK_GROWTH = 1.0, 0.15
"""How far off a place on the table may be found, and how that grows with each square away."""

# Joining the views.
STRONGEST_OBJECTION_NATS = 7.0
"""The most that one view may hold against what another saw, however sure the networks are."""
UNBUILDABLE_VIEW_WEIGHT = 0.6
"""A view that no box could build by itself has some square wrong."""
UNCLEAR_VIEW_POWER = 4
"""Applied to a view's share of clear squares, so one unclear square in six halves its weight."""
UNEXAMINED_PLACE_WEIGHT = 0.2
"""For a place that a view never examined, and only presumes to be empty."""
ANSWERING_READABILITY = 0.5
"""How readable a place must be, from 0 to 1, for a view to make up for another's fault."""
DISPUTED_SHARE = 0.6
"""Of a place's chances, spread evenly over what the views saw clearly, so that it is asked."""
TIED_CHANCE = 0.25
"""Two kinds above this chance are a disagreement that an earlier merge left to the players."""
