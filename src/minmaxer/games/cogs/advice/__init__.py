"""`cogs advise`: searches the player's board again as it would be after each possible change."""
