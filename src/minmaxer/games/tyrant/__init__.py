"""Private. Tyrant Unleashed."""
