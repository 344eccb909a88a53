"""The four-era solitaire."""
