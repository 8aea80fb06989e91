"""Sliding blocks: the puzzle, and the forms in which people write it."""
