"""For each network: what it is shown of a traced example, and its loss."""
