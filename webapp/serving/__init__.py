"""The server on a computer: its addresses, its threads and its queue of photos."""
