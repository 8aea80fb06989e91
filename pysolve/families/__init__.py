"""The puzzle families. Each is one module here and one encoding, and holds no rules."""

from importlib import import_module

from pysolve.model.puzzle import Puzzle

FAMILIES = {
    "pour": "pour.Pour",
    "slide": "slide.Slide",
    "blocks": "blocks.Blocks",
    "rules": "program.Rules",
}
"""Each name on the command line, with the class to import when it is used."""


def family(name: str) -> type[Puzzle]:
    module, _, title = FAMILIES[name].partition(".")
    found: type[Puzzle] = getattr(import_module(f"{__name__}.{module}"), title)
    return found
