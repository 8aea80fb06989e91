"""Compiled search over a move table. It knows numbers only: no rules, no clingo, no puzzle."""
