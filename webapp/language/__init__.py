"""English, French and Italian: the catalogues, and the words that the games share."""
