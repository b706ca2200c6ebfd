"""`qup check`: holds the rules and the numbers against what the game showed."""
