"""Taught boxes: learning one from a game, and naming, giving and forgetting it."""
