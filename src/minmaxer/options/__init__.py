"""Declares a command's options once, as a typed struct, for every front end to draw on."""
