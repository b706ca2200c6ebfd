"""Node files, builds and the game's export string."""
