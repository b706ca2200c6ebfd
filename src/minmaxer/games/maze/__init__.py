"""Mazes, solved by evolving walks."""
