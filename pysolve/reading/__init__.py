"""From what people type, paste and save to plain values. Nothing here knows a puzzle's rules."""
