"""Measuring accuracy and speed on labelled photos and on harder copies of them."""
