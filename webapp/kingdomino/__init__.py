"""The pages of a Kingdomino game, from its photos to its winner."""
