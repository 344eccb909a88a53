"""Every threshold and weight of reading, in the order that they are used.

A name ends in its unit. PIXELS are those of the picture that the detector saw, unless a comment
says otherwise. SIDES are lengths, in sides of one square. SQUARES are counts, mostly of clearly
read squares (`Reading.clear_squares`). HEAT is the detector's confidence, from 0 to 1.
"""

# Choosing the scale

FIRST_LOOK_AREA_PIXELS = 128_000  # Enough for most photos of one kingdom.
FIRST_LOOK_SIDE_PIXELS = 600  # Any longer side is a later look, for small squares.
FULL_CROP_PIXELS = 32  # In the decoded photo. Such a square fills a crop without being enlarged.
SCALE_STEP_FACTOR = 2.2  # Squares that were too small to notice become a good size.
LEAST_STEP_FACTOR = 1.25  # A smaller step finds nothing new.
LONGEST_DECODE_PIXELS = 4096  # Bounds the memory.
FINEST_ZOOM_FACTOR = 0.6  # Squares of 35 pixels in the photo are then 21 to the detector.
BEST_SQUARE_PIXELS = 35  # The size that the detector is best at.
# Outside SMALL to LARGE another scale does better, and below TINY whole rows get lost.
TINY_SQUARE_PIXELS, SMALL_SQUARE_PIXELS, LARGE_SQUARE_PIXELS = 17, 21, 76
# A group is worth following with a domino in it and most of it clear, or half for a close look.
CLEAR_GROUP_SQUARES, CLEAR_GROUP_SHARE, HALF_CLEAR_SHARE = 1.5, 0.75, 0.5
SAME_GROUP_SHARE = 0.3  # Readings with more squares in common show the same dominoes.
SAME_SQUARE_SIDES = 0.4  # Two centres this close are one square.
NEW_GROUP_SHARE = 0.25  # A poor look at a group is read only if this much of it is new.
MOST_CLOSE_LOOKS = 5  # One for each player, and one to spare.
CLOSE_LOOK_SIDES = 6  # Reaches across one kingdom from its middle.
NEAR_THE_AIM_SIDES = 2.5  # A close look cuts through any group further from its middle.

# The table's plane

PLANE_SQUARES = 8  # Fewer show a square's size, but not how fast it shrinks with distance.
TABLE_REACH_SIDES = 30  # 120 cm, which spans a dining table.
SLOPE_CAUTION_SHARE = 0.1  # Too little slope makes far squares small, but too much loses them.
FLAT_SQUARE_PIXELS = 28  # In the flattened table. The detector's time grows with its square.
FAINTEST_SQUARE_PIXELS = 5  # In the full photo. A smaller square cannot even be noticed.
SMALLEST_SEARCH_SQUARES = 6  # A smaller area cannot hide a player.
SEARCH_MARGIN_SIDES = 2  # A kingdom that reaches further was large enough at the last scale.
NEAREST_DISTANCE_SHARE = 0.2  # Of the kingdom's distance. Any nearer is about behind the camera.

# Detecting squares

VOTING_HEAT = 0.25  # A cell this warm helps to place a square's centre.
SQUARE_HEAT = 0.45  # Under even odds, because the classifier can still reject a false square.
SURE_HEAT = 0.7  # A tile is there, whether or not it belongs to the kingdom.
MOST_DETECTIONS, MOST_LATTICES = 400, 16  # Bound the time spent on a patterned cloth.

# Linking neighbours. A link is possible within the first limit, and snug within the second.

WORST_MISMATCH_SHARE, SNUG_MISMATCH_SHARE = 0.45, 0.3  # Neighbours differ in shape only by noise.
WIDEST_GAP_SIDES, SNUG_GAP_SIDES = 0.5, 0.17  # Past half a square, a gap is a hole.
MOST_SLIP_SIDES, SNUG_SLIP_SIDES = 0.54, 0.36  # At a half, a square is as near the next row.
MOST_OVERLAP_SIDES = 0.32  # A half-hidden square seems to overlap its neighbour.
SNUG_TWIST_RADIANS = 0.1  # Dominoes that were pushed together cannot lie further askew.
# Up to two dominoes stay in a kingdom, as doubtful, until they are this likely to be loose.
SMALL_CLUSTER_SQUARES, SURELY_LOOSE_LOG_ODDS = 4, 2.5
# With 8 mm of table between them on average, a cluster of any size is doubtful.
CLEAR_GAP_SIDES, VISIBLY_APART_LOG_ODDS = 0.2, -3.0
FEWEST_ROW_SQUARES, MOST_ROW_SQUARES = 4, 10  # A draft row has three to five dominoes.
SEAM_SIDES = 0.08  # 3 mm more table than shows between the dominoes of the kingdom itself.
ONE_DUEL_SIDES = 7.3  # Between the outer centres: 6 in a 7 x 7, and 9 in two 5 x 5 that touch.
WEAK_CUT_LINKS_A_PAIR = 0.015  # Two flush 5 x 5 kingdoms have 0.008, and the middle of one 0.03.

# Classifying places

# The two networks see the same pixels, so their evidence does not simply add up.
CLASSIFIER_WEIGHT, HEAT_WEIGHT, GROUP_WEIGHT = 0.9, 0.45, 0.3
# For a clear square and a hidden one. They give the least log loss on held-out rendered squares.
CROWN_POWERS = 1.55, 1.2
SURE_CHANCE, MOST_SECOND_LOOKS = 0.98, 6  # The least sure crops are read again in other turns.
# Less detail than the plainest real square has, even blurred. A dark photo lowers every square's.
BLANK_GREY_LEVELS, BLANK_DETAIL_SHARE = 0.5, 0.05
BARE_TABLE_HEAT = 0.1  # Even a tile under glare or a thing gets more.
UNKNOWN_COVER_CHANCE = 0.05  # People leave stranger things on squares than training shows.
TILE_CHANCE_TO_GROW = 0.3  # The places around such a place are read too.
MOST_GROWTH_ROUNDS, MOST_PLACES = 14, 320  # Enough to cross a 7 x 7 from corner to corner.
FURTHEST_OUTSIDE_SIDES = 0.33  # A place centred further past the frame shows too little to read.
STRAY_EDGE_LOG_ODDS = 4.0  # That a place shows only the edge of a tile detected elsewhere.
# Plain squares of one terrain differ by about this much in their shares of red, green and blue.
COLOUR_SPREAD_SHARE, BRIGHTNESS_WEIGHT = 0.07, 0.1
# Colour only tips the balance, since a shadow changes it too.
TERRAIN_COLOUR_WEIGHT, TABLE_COLOUR_WEIGHT, MOST_COLOUR_NATS = 1.2, 1.0, 3.0
SAME_COLOUR_SHARE, SAME_COLOUR_NATS = 0.015, 2.5  # Two different things are seldom this alike.
BURNT_OUT_LEVEL, BURNT_OUT_POWER = 250, 0.7  # Of 255. The classifier stays too sure there.
# Print rarely gets this much from both networks, and a real square in fair light does.
SOLID_HEAT, SOLID_CHANCE = 0.9, 0.9
# The table has a pattern if so many of the other places have this chance of a tile.
PATTERN_PLACES, PATTERN_SHARE, RESTLESS_CHANCE = 4, 0.25, 0.02
WHOLE_PLACE_SIDES = 0.35  # From its centre to the frame. The detector misses squares nearer it.
PATTERN_NATS = 4.0  # What a weak square then loses. It is less than the box may overrule.
# A lone square counts if it is clear and in line, with no second half beside it.
LONE_SQUARE_HEAT, LONE_SQUARE_CHANCE, IN_LINE_SIDES, BESIDE_SIDES = 0.5, 0.7, 0.2, 1.35
LINE_UP_SQUARES = 5  # Fewer do not fix the rows well enough to say what is in line.

# A castle that looks like nothing known

STRANGE_TILE_CHANCE = 0.2  # That a tile is not the face it most resembles. Real ones have far less.
MOST_STRANGE_SQUARES = 3  # A standing castle also spoils the squares behind it.
UNKNOWN_CASTLE_SHARE = 0.9  # Of a tile's strangeness. The rest is for a square that is covered.
UNKNOWN_CASTLE_NATS = 3  # If the box must overrule more than this, the guess was wrong.
FALSE_CASTLE_SHARE = 0.3  # Of the chance of each of several castles: that it is a covered square.

# Choosing the kingdoms

# The detector is this sure of real tiles, even in unknown artwork. Other games' boards get less.
TILE_HEAT, UNKNOWN_TILE_HEAT = 0.8, 0.9
SURE_GROUP_SHARE = 0.6  # Of a group's squares. On another game's board, few are surely one face.
ONE_DOMINO_SQUARES, SMALLEST_KINGDOM_SQUARES = 2, 3  # The smallest has a castle and a domino.
OVER_A_DOMINO_SQUARES, OVER_TWO_DOMINOES_SQUARES = 2.5, 4
OVER_A_DRAFT_ROW_SQUARES = 8.3  # Four dominoes wait in a row, with perhaps a spare castle.
OVER_TWO_DRAFT_ROWS_SQUARES = 18  # So many together are a kingdom even if no castle is seen.
REAL_GROUP_SHARE = 0.3  # A patterned cloth gives many squares, but few clear ones.
CONVINCING_SQUARES, CONVINCING_SHARE = 2.3, 0.7  # A castle and a domino, or most of a group.
NO_ACCIDENT_SQUARES = 12  # So many around a castle are a kingdom, even if one is misread.
# More than the dominoes that may wait beside a kingdom, or beside the solitaire.
NO_CASTLE_SQUARES, SOLITAIRE_SQUARES = 20, 8
# A little under half of five rows, or of another player's squares, so that a doubt is listed.
HALF_A_KINGDOM_SIDES, HALF_A_KINGDOM_SHARE = 2.3, 0.45
# The plane misjudges a far square by half at most, so unclear squares of twice the size are print.
PRINT_CLEAR_SHARE, PRINT_SIZE_FACTOR = 0.6, 2
# With squares this large in the full photo, most of any real kingdom is surely read.
PICTURE_SURE_SHARE, PICTURE_SQUARE_PIXELS = 0.4, 45
PICTURE_HEAT = 0.85  # The detector gives real kingdoms over 0.9, even in unknown artwork.
PIECES_APART_SIDES = 2.6  # Groups this near may be one kingdom with a row unseen.

# Gaps

SCORED_KINGDOM_SQUARES = 7  # A smaller kingdom is from the first rounds, and all room.
# Both were chosen on kingdoms laid out from a sheet, and on rendered tables.
COVERED_GAP_LOG_ODDS = 0.5  # Above even odds, since training shows more covers than tables have.
SUSPECTED_THING_LOG_ODDS = 10  # Times the classifier's chance of a thing: it sees nails and lenses.
# A tight crop shows no table to set a gap beside, and bare wood then looks much like a hand.
TABLE_IN_VIEW_PLACES, UNSEEN_TABLE_NATS = 8, 1.25
