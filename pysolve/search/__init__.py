"""The searches that advise the horizon loop, and the schedule on which they take turns."""
