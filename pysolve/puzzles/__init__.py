"""The puzzle families. Each is one folder here and one encoding, and holds no rules."""

from importlib import import_module

from pysolve.model.puzzle import Puzzle

FAMILIES = {
    "pour": "pour.puzzle.Pour",
    "slide": "slide.puzzle.Slide",
    "blocks": "blocks.puzzle.Blocks",
    "tubes": "tubes.puzzle.Tubes",
    "rules": "custom.puzzle.Rules",
}
"""Each name on the command line, with the class to import when it is used."""


def family(name: str) -> type[Puzzle]:
    module, _, title = FAMILIES[name].rpartition(".")
    found: type[Puzzle] = getattr(import_module(f"{__name__}.{module}"), title)
    return found
