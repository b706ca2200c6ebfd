"""Private. The local web page: a thin layer over the public API, with no rules of any game."""
