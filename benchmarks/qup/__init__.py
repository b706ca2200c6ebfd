"""The flips and the search of Q-UP."""
