"""Legends of Idleon's construction board."""
