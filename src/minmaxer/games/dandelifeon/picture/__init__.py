"""A layout and its run, for people."""
