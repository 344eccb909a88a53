"""Finds the best kingdom that a player's own dominoes allowed. docs/best-layout.md has the method.

Every search here is a generator that yields after each step, so that its caller can pause it.
"""
