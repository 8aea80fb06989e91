"""Bounds on the values of terms, at any step and without a search."""
