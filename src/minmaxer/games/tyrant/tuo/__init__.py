"""TUO's own command line: its words, and its lines of output."""
