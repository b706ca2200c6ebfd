"""Saves a search to a file, and takes it up again. docs/files.md describes the format."""
