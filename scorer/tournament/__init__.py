"""Adds up games over the rounds of a tournament."""
