"""The verb `diff`: whether the loaded rules play the same game as a reference."""
