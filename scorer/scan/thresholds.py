"""The numbers that decide which frames of a scan are read, and which are kept."""

BLURRED_SHARE, SHARPNESS_MEMORY = 0.6, 0.85
"""A frame with less than this share of the recent best sharpness is skipped unread. The best fades
by the second number at each frame, so a camera that stays soft is read all the same."""
DARK_FRAME_BRIGHTNESS = 40
"""A frame's mean, of 255. Below it, finding nothing is blamed on the light."""

OTHER_SIDE_LEAN = 0.12
"""A change of `FrameView.lean` that shows something new: from a seat, about 15 degrees round."""
CLOSER_RATIO = 1.3
"""Squares this many times larger or smaller are seen from another distance."""
BETTER_PICTURE_RATIO = 1.25
"""A view replaces one from the same place only if its picture is this many times better."""
FOUND_DOMINO_SQUARES = 1.5
"""It also does if it has a domino that the other lacks, and so many more clear squares."""
AMPLE_DEPTH_PIXELS, AMPLE_SHARPNESS, AMPLE_BRIGHTNESS = 40, 0.22, 70
"""Beyond these, a larger, sharper or brighter picture reads no better."""
AMPLE_BORDER_SQUARES = 1.2
"""From the outermost square's centre to the frame's edge. With less, a row may lie outside."""
CLOSE_DEPTH_PIXELS = 60
"""With squares this deep, a doubt calls for another side rather than for coming closer."""
COVERED_SQUARE_SHARE = 0.85
"""What each square under a hand or glare leaves of a picture's worth."""
WORTH_HEARING_SHARE = 0.6
"""A picture worth less than this share of a sure kingdom's best cannot reopen the question."""

MOST_VIEWS = 3
"""Of one kingdom. Each keeps its frame, and further ones add little."""
MOST_GROUPS = 10
"""Kingdoms and heaps that are followed at once. Beyond that the smallest is forgotten."""
PLAYER_SHARE = 0.45
"""Players lay in turn, so a group this much smaller than the largest is spare pieces."""
SMALL_KINGDOM_SQUARES = 11
"""A castle with five dominoes is a player's all the same, who may have discarded the others."""
SQUARES_WITHOUT_CASTLE = 12
"""So many clear squares are a kingdom even if no castle is seen. A draft row has eight."""
ASKEW_SIDES = 0.25
"""How far squares lie from their rows on average. A carelessly laid kingdom has half of this."""
CLEAR_SHARE = 0.85
"""Of a reading's squares. With fewer clear, one that the box cannot build was poorly seen."""
SURE_COLOUR_CHANCE = 0.9
"""From this chance, a castle's colour tells whose a poorly seen kingdom is."""

MOST_GLANCES = 3
"""Frames in a row in which sure kingdoms are only recognised. The next is read in full, since it
may show a far kingdom, or a mistake."""
RECOGNISED_DEPTH_PIXELS = 22
"""A square's depth as the detector is shown it then: small, but still found reliably."""
RECOGNISED_SHARE = 0.85
"""Of a group's squares. If so many have a sure kingdom's terrains, it is that kingdom."""
STRANGE_GROUP_SQUARES = 9
"""A group this large that is not recognised gets the frame read. A draft row has eight."""
