"""Finds the slips that clingo accepts in silence, and that change a puzzle unnoticed."""
