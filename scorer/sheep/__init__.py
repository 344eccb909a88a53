"""La Guerre des Moutons."""
