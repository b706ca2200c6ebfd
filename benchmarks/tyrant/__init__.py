"""The battle simulator and the deck search, beside TUO."""
