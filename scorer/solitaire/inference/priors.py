"""How likely each unusual event is, where an ordinary move has the weight 1.

Nothing is ruled out, since people miscount a pile, break a rule, and take bad photos.
"""

from scorer.solitaire.rules import ERAS

LAYERS = ERAS

CROWN_ON_ITS_LAYER = 3.0
"""A crown laid on the layer where it counts, which players aim for."""
COVERED_IN_ITS_ERA = 0.5
"""A half that is covered in the era it was laid, so that no photo shows it."""
UNTOUCHED = 0.05
"""A half on the bottom layer that no photo shows beside its own terrain."""
DISCARDED = 2e-3
"""A domino that was not laid."""
ABOVE_ITS_ERA = 1e-4
"""A domino on a layer higher than its era's number."""
MISMATCHED = 1e-5
"""A domino with neither half on, or beside, its own terrain."""
ONE_TOO_MANY = 1e-5
"""One domino more than a pile has, or than the box has of its design."""
RULED_OUT = 1e-9
"""Anything that contradicts a player's answer, or a stack in the first era."""
