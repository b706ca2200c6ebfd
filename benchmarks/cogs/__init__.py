"""Measures the cog search."""
