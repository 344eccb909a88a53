"""Decides whether a person should check a reading, why, and which places."""
