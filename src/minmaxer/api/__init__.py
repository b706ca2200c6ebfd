"""Carries out each command, from its options to its result and report, for every front end."""
