"""Shows, after the ending, what each player's dominoes could have made."""
