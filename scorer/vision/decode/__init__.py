"""The first stage, which turns a file's bytes into upright pixels."""
