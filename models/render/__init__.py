"""Draws tables as a camera would see them, with the truth about each square."""
