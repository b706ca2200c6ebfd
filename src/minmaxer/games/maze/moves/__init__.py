"""How a genome may change.

Outside `classic`, no genome hits a wall, and one that reaches the goal has no loops and is called a
*route*. Every operator is a random, bounded change that knows only its parents' walks and the walls
beside the walker. None keeps a distance for a cell, and none learns from another.
"""
