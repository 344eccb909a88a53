"""The app in a phone's browser alone: what hosts it there, and what builds the site."""
