"""A puzzle solver whose rules are logic programs.

>>> import pysolve
>>> pysolve.solve(pysolve.Slide.parse("1 2 0 3/4 5 6 7", goal="first")).length
2
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pysolve.api.verbs import check, compare, encodings, explore, generate, solve, solve_many
    from pysolve.families.blocks.puzzle import Blocks
    from pysolve.families.pour.puzzle import Pour
    from pysolve.families.rules.puzzle import Rules
    from pysolve.families.slide.puzzle import Slide
    from pysolve.families.tubes.puzzle import Tubes
    from pysolve.model.errors import InputError, SolverError
    from pysolve.results.comparison import Comparison
    from pysolve.results.exploration import Exploration
    from pysolve.results.generation import Generation
    from pysolve.results.review import Review
    from pysolve.results.solution import Result
    from pysolve.workbench.serving import serve

__all__ = [
    "Blocks",
    "Comparison",
    "Exploration",
    "Generation",
    "InputError",
    "Pour",
    "Result",
    "Review",
    "Rules",
    "Slide",
    "SolverError",
    "Tubes",
    "check",
    "compare",
    "encodings",
    "explore",
    "generate",
    "serve",
    "solve",
    "solve_many",
]

# Names load on first use, since the command and its solver process each need only a few.
_HOMES = {
    "Blocks": "families.blocks.puzzle",
    "Comparison": "results.comparison",
    "Exploration": "results.exploration",
    "Generation": "results.generation",
    "InputError": "model.errors",
    "Pour": "families.pour.puzzle",
    "Result": "results.solution",
    "Review": "results.review",
    "Rules": "families.rules.puzzle",
    "Slide": "families.slide.puzzle",
    "SolverError": "model.errors",
    "Tubes": "families.tubes.puzzle",
    "serve": "workbench.serving",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'pysolve' has no attribute {name!r}")
    return getattr(import_module(f"pysolve.{_HOMES.get(name, 'api.verbs')}"), name)


def __dir__() -> list[str]:
    return __all__
