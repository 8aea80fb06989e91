"""Solvers run in child processes, since only a process can be stopped in mid-grounding."""
