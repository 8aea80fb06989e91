"""Rule files: finding, reading and checking them, and what their text implies."""
