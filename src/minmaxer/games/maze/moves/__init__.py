"""How a genome may change.

Outside `classic` and `turns`, a genome is a walk that hits no wall, and one that reaches the goal
is called a *route*. Every guided operator is a random, bounded change that knows only its parents'
walks and the walls beside the walker. None keeps a distance for a cell, or learns from another.
"""
