"""The pictures that the things on a table wear: loaded, drawn and invented."""
