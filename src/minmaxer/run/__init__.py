"""Runs a search: its budget, its chains, the threads and workers they run on, and checkpoints."""
