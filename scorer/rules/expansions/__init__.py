"""The expansions. Each is one `Expansion` in a file of its own, listed here."""

from scorer.rules.expansions.court import COURT
from scorer.rules.expansions.giants import GIANTS
from scorer.rules.expansions.lost_treasures import LOST_TREASURES

EXPANSIONS = (GIANTS, COURT, LOST_TREASURES)
