"""What every kind of game shares."""
