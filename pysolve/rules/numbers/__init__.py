"""Finds the arithmetic that leaves clingo's 32-bit integers."""
