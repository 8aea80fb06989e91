"""Plays two sets of rules side by side, to find a shortest play that tells them apart.

space      pairs of states as one state space, whose goal is a difference
packed     the same search on two circuits
searching  starts with clingo's moves, and hands over to the circuits
"""
