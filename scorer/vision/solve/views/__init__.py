"""Several photos of one table make one game: each kingdom once, with the evidence of all."""

from scorer.vision.solve.views.merging import (
    KingdomView,
    MergedKingdom,
    found_elsewhere,
    merge_views,
)

__all__ = ["KingdomView", "MergedKingdom", "found_elsewhere", "merge_views"]
