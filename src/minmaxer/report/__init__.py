"""Shows an answer in the terminal and as a page. Knows no game."""
