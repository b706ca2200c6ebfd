"""A maze and its walks, for people."""
