"""Exit statuses."""

DONE = 0
FAULT = 1
BAD_INPUT = 2
UNSOLVABLE = 3
STOPPED = 4
INTERRUPTED = 130
CLOSED_PIPE = 141
"""What a shell reports for a program that SIGPIPE ended."""

PRECEDENCE = (INTERRUPTED, FAULT, BAD_INPUT, STOPPED, UNSOLVABLE, DONE)
"""Of many puzzles' statuses, the first of these counts."""
