"""A build and its match, for people."""
