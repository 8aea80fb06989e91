"""What a solver process does for each verb: from a job to its result."""
