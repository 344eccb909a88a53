"""Builds the static site: `python run.py site OUT`."""
