"""How each thing that may have happened is weighed against an ordinary move.

Nothing is ruled out, since people miscount a pile, break a rule, and take bad photos.
"""

from scorer.solitaire.rules import ERAS

LAYERS = ERAS

CROWN_ON_ITS_LAYER = 3.0
"""Players aim for it."""
COVERED_IN_ITS_ERA = 0.5
"""A half that no photo shows."""
UNTOUCHED = 0.05
"""A half on the table whose own terrain no photo shows beside it, though it may have been there."""
DISCARDED = 2e-3
ABOVE_ITS_ERA = 1e-4
MISMATCHED = 1e-5
"""A domino with neither half on, or beside, its own terrain."""
ONE_TOO_MANY = 1e-5
"""In a pile, or of one design."""
RULED_OUT = 1e-9
"""Against a player's answer, or stacked in the first era."""
