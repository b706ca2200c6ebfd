"""Games that are added through the public API, beside simanneal and a hand-written loop."""
