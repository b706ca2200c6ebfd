"""The local web page: a screen for each game, over the same functions as the commands."""
