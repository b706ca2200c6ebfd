"""Proves how good a board can be, and finds the best one on the way.

Once the characters have their slots, placing the cogs that boost them is an assignment problem.
So the proof is a branch and bound over the characters' slots. docs/cogs-proof.md has the argument.
"""
