"""Facts for a game that is still being played. None of them is called a best move."""
