"""Lists of players, as people type, paste and export them."""
