"""The limits on input: above what people bring, and below clingo's silent 32-bit wrap."""

MAX_FILE_BYTES = 64 * 2**20
MAX_LINE_CHARACTERS = 2**20
MAX_NESTING = 20
MAX_SIDE = 100
"""Rows or columns of a board."""
MAX_TILE = 1_000_000
MAX_LABEL_CHARACTERS = 100
MAX_JUGS = 100
MAX_AMOUNT = 10_000_000
"""After scaling to whole numbers. All jugs together then hold less than half of 2**31."""
