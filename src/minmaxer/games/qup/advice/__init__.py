"""`qup advise`: where the next point should go, and what each item would add."""
