"""The first stage: from a file's bytes to upright pixels."""
