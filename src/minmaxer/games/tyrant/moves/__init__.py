"""How a deck may change, and which changes are worth a try."""
