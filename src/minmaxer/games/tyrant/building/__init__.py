"""The deck search: what may be in a deck, how it changes, and what the answer is worth."""
