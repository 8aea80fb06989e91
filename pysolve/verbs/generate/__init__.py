"""Finds starts that are a wanted number of moves from the goal."""
