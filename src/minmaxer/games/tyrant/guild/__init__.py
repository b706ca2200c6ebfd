"""`tyrant roster`: the best decks for each member of a guild."""
