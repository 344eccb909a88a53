"""What the page asks the players of a Kingdomino game when the photos leave doubt."""
