"""Queendomino's part of the page, which Royal Wedding shares."""
