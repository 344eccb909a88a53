"""The pages of La Guerre des Moutons: a field of cards, or a quick tally."""
