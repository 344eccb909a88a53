"""The web page: thin Flask views over `scorer`."""
