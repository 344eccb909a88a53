"""Learns the artwork of a box from a few photos with their true kingdoms, and reads with it.

It uses only what the phone has too, so neither scikit-learn, OpenCV nor `numpy.random`.
"""
