"""Share the result: one picture of a Kingdomino game, to send or to print."""
