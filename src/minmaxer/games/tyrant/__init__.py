"""Tyrant Unleashed: its battles, and the search for a deck."""
