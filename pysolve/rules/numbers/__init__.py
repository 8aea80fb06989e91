"""What the numbers in the rules can be: too large for clingo, or below 0."""
