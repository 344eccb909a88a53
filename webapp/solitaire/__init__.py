"""The pages of the four-era solitaire: a photo an era, its questions, and the running total."""
