"""Report a misreading: one file with a kingdom's photos and its mended grid. Nothing is sent."""
