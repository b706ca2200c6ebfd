"""Results and decks, for people."""
