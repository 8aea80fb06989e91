"""A water sort level for the page's painter, on which colours are set by tapping."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pysolve.model.errors import InputError
from pysolve.puzzles.colours import choose_colours, ink_on
from pysolve.puzzles.reading.limits import MAX_JUGS, MAX_SIDE
from pysolve.puzzles.tubes.puzzle import Tubes
from pysolve.workbench.setups import Setup

_OFFERED = "red blue green yellow orange purple cyan pink brown lime grey navy teal magenta"
_BLANK_LEVEL = [()] * 5, 4


def level_to_paint(setup: Setup) -> dict[str, Any] | None:
    """The tubes bottom first, and a palette: the colours in them, then others."""
    if not isinstance(setup.entry.puzzle, Tubes):
        return None
    tubes, height = _level(setup)
    used = choose_colours(sorted({colour for tube in tubes for colour in tube}))
    offered = choose_colours(_OFFERED.split())
    palette = used | {name: fill for name, fill in offered.items() if fill not in used.values()}
    # A swatch keeps its place, whether its colour is in use or not.
    places = {fill: place for place, fill in enumerate(offered.values())}
    names = sorted(palette, key=lambda name: places.get(palette[name], len(places)))
    return {
        "tubes": tubes,
        "height": height,
        "palette": [(name, palette[name], ink_on(palette[name])) for name in names],
        "most": {"tubes": MAX_JUGS, "height": MAX_SIDE},
    }


def _level(setup: Setup) -> tuple[Sequence[Sequence[str]], int]:
    with suppress(InputError):
        if isinstance(puzzle := setup.puzzle(), Tubes):
            return puzzle.tubes, puzzle.height
    # Half painted, it is no puzzle yet. The painter writes a tube a line, with `-` for air.
    rows = [line.split(",") for line in setup.form.text.split("\n")]
    height = len(rows[0])
    if len(rows) <= MAX_JUGS and 1 < height <= MAX_SIDE and all(len(r) == height for r in rows):
        return [[unit for unit in row if unit not in ("-", "")] for row in rows], height
    return _BLANK_LEVEL
