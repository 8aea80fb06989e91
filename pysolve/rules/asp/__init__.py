"""The only code that imports clingo. Above it, atoms and terms are text or opaque numbers."""
