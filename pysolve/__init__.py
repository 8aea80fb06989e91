"""A puzzle solver whose rules are logic programs.

>>> import pysolve
>>> pysolve.solve(pysolve.Slide.parse("1 2 0 3/4 5 6 7", goal="first")).length
2
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pysolve.api.functions import (
        check,
        compare,
        diff,
        encodings,
        explore,
        generate,
        profile,
        solve,
        solve_many,
    )
    from pysolve.model.errors import InputError, SolverError
    from pysolve.puzzles.blocks.puzzle import Blocks
    from pysolve.puzzles.custom.puzzle import Rules
    from pysolve.puzzles.pour.puzzle import Pour
    from pysolve.puzzles.slide.puzzle import Slide
    from pysolve.puzzles.tubes.puzzle import Tubes
    from pysolve.report.comparison import Comparison
    from pysolve.report.difference import Difference
    from pysolve.report.exploration import Exploration
    from pysolve.report.generation import Generation
    from pysolve.report.profile import Profile
    from pysolve.report.review import Review
    from pysolve.report.solution import Result
    from pysolve.workbench.serving import serve

__all__ = [
    "Blocks",
    "Comparison",
    "Difference",
    "Exploration",
    "Generation",
    "InputError",
    "Pour",
    "Profile",
    "Result",
    "Review",
    "Rules",
    "Slide",
    "SolverError",
    "Tubes",
    "check",
    "compare",
    "diff",
    "encodings",
    "explore",
    "generate",
    "profile",
    "serve",
    "solve",
    "solve_many",
]

# Names load on first use, since the command and its solver process each need only a few.
_HOMES = {
    "Blocks": "puzzles.blocks.puzzle",
    "Comparison": "report.comparison",
    "Difference": "report.difference",
    "Exploration": "report.exploration",
    "Generation": "report.generation",
    "InputError": "model.errors",
    "Pour": "puzzles.pour.puzzle",
    "Profile": "report.profile",
    "Result": "report.solution",
    "Review": "report.review",
    "Rules": "puzzles.custom.puzzle",
    "Slide": "puzzles.slide.puzzle",
    "SolverError": "model.errors",
    "Tubes": "puzzles.tubes.puzzle",
    "serve": "workbench.serving",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'pysolve' has no attribute {name!r}")
    return getattr(import_module(f"pysolve.{_HOMES.get(name, 'api.functions')}"), name)


def __dir__() -> list[str]:
    return __all__
