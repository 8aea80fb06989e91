"""The errors that pysolve raises on purpose."""


class InputError(ValueError):
    """A puzzle, option or rule file cannot be used. The message names the cause."""


class BadLevel(InputError):
    """The rules refuse one puzzle. The others of a batch may be fine."""


class SolverError(RuntimeError):
    """The solver process crashed or was killed: a fault of the program, not of the input."""


class NoShortcut(InputError):
    """The premise of a shortcut fails. The message says where and why.

    A solve goes on without that shortcut. Only a verb that cannot do without it shows an error.
    """


class Overflow(NoShortcut):
    """The result of an operation, or the weights of a sum, are too large for clingo.

    A shortcut grounds states that play may never reach, so the horizon loop may still manage.
    """


class NoKernel(Exception):
    """Compiled code cannot be loaded. The verdict is then unknown, as at any other limit."""


class UnknownValue(Exception):
    """Play has reached a state that a circuit has no room for. It is then compiled again."""
