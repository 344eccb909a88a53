"""The `kingdomino` command: one file a command, and the parts that they share."""
