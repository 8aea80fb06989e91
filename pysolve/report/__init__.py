"""What the verbs return. Each result gives its own JSON, text and pictures."""
