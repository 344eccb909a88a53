"""Turns kingdoms into a ranked game, and decides everything about that game."""
