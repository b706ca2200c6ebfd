"""The local web page: a thin layer over the API, with no rules of any game."""
