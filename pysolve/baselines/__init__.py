"""Imperative solvers to set beside the ASP engines. They share no rule logic with them.

`rules` has each family's moves, written by hand. `searches` has the algorithms, which see a
puzzle only through `problem`. `registry` pairs the two.
"""
