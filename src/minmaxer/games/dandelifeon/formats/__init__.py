"""Boards as files: text grids, RLE, and what Minecraft loads."""
