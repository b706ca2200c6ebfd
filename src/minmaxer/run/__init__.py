"""Private. Runs chains of an algorithm within a budget, on threads. Knows no game."""
