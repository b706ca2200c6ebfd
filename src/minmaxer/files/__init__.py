"""Private. Reading what people saved, writing safely, and saying what is wrong with an input."""
