"""Other people's games: from the public `Game` to all that the engine needs of one."""
