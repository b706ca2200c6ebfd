"""Botania's Dandelifeon."""
