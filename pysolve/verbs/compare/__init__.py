"""The verb `compare`: several solvers, or several sets of rules, on one puzzle."""
