"""The battle, as the Tyrant Unleashed Optimizer (TUO) plays it with its default settings.

"Quirk" marks what looks accidental there, and is kept so that the numbers are the same.
Nothing here recurses, because Numba's cached code cannot: triggered skills wait in a queue.
"""
