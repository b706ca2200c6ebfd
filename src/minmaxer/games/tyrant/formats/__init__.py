"""TUO's data folder, and its ways of writing cards, decks and effects."""
