"""One module for each algorithm. Each has a `search` that finds a shortest plan."""
