"""What the readers of all families share: files, lines, tokens, JSON records and plans."""
