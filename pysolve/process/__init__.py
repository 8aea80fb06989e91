"""The solver process. It is a child, since only a process can be stopped in mid-grounding."""
