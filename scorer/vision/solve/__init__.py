"""Finds the kingdoms that the box allows for each reading, over all views of a game."""
