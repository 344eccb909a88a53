"""The second stage: from pixels to readings, with squares found, linked and classified."""
