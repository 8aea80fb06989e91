"""Sliding tiles: the puzzle, and the forms in which people write it."""
