"""A tournament's rules: standings over its rounds, and the draw of the next round.

`rounds`, `standings`, `draw` and `entrants` know nothing of folders or pages. `folder` joins them
to a folder of photos, and `event`, `organising` and `progress` to tables that are being played.
"""
