"""Scores a table from a camera that moves over it. `session.Scan` takes the frames one by one."""
