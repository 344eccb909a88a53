"""Kingdomino Origins: volcanoes that throw fire, and two further modes with totems or cavemen."""
