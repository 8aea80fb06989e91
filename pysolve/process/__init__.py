"""Work under limits. It runs in a child, since only a process can be stopped in mid-grounding."""
