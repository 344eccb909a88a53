"""Running a tournament: its draws, its tables and its live standings."""
