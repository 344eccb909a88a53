"""The third stage: from readings to the kingdoms that the box allows, and their doubt."""
