"""From rendered scenes to the shipped weights."""
