"""Turns kingdoms into a ranked game, and decides everything about that game.

`scoring` runs the steps in order: `settling`, `corrections`, `lineup` and `ranking`. The page
stores what settling gives, lays the players' edits over it, and calls `ranking` itself.
"""
