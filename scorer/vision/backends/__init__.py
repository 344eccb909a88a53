"""The libraries that handle pictures and run networks. The phone supplies its own."""
