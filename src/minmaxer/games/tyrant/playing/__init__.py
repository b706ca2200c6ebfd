"""`tyrant next`: the card to play in a battle that is under way."""
