"""Each family's rules in plain Python, over states packed into one integer."""
