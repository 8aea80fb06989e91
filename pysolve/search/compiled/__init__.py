"""Searches over packed states, on the moves of the compiled circuit."""
