"""The end of a Kingdomino game: that everyone is in, the count-up, and logging the play."""
