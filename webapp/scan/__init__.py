"""The viewfinder: scoring the table from a live camera."""
