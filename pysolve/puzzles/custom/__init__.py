"""Puzzles written only in `.lp` files."""
