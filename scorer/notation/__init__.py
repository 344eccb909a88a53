"""Turns typed text into kingdoms."""
