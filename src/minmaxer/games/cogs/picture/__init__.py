"""The board and the plan, for people: in words, in the terminal and as SVG."""
