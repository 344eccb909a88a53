"""Kingdomino Origins: volcanoes that throw fire, and two further modes with totems or cavemen.

The numbered dominoes are those of AudeCharrier/api-kingdomino, and their totals match the rulebook.
That no token or caveman lies on the hut is this project's reading. A tie for the most of a resource
does not show who has its totem. BG Stats logs a play with no BoardGameGeek number.
"""
