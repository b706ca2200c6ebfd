"""The deck search: what may be in a deck, and what the answer is worth."""
