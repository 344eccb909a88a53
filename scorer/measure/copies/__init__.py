"""Seeded, harder pictures made from labelled photos. They share no code with training.

A copy is flat, so its castle hides no more than in the photo, and what is drawn on it does not take
on its light. The traced tables of models/README.md have what copies lack.
"""
