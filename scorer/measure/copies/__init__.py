"""Seeded, harder pictures made from labelled photos. They share no code with training."""
