"""The errors that pysolve raises on purpose."""


class InputError(ValueError):
    """A puzzle, option or rule file cannot be used. The message names the cause."""


class SolverError(RuntimeError):
    """The solver process crashed or was killed: a fault of the program, not of the input."""
