"""The pieces that no photo gives, which players tap in: a file for each rulebook that has some."""
