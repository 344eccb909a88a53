"""People: seating regulars, and each person's record."""
