"""The solvers. They learn all they know of a puzzle from its loaded rules."""
