"""The games as plain Python: no pictures, no files."""
