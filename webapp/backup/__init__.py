"""A browser's own games as one file, to keep or to take to another phone or computer."""
