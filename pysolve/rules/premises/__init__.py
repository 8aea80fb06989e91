"""What the loaded rules must be like for a shortcut to be sound.

Each premise is a list of what is known to be safe. Whatever a list does not name is refused.
"""
