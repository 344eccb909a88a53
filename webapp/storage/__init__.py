"""The database of games and their photos."""
