"""Tries the built site as a player would, for the tests and the benchmark."""
