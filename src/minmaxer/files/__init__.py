"""Reads what people saved, writes safely, and says what is wrong with an input."""
