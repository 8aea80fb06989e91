"""What the atoms of `base` say about how a state looks."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from pysolve.model.terms import from_term, natural_order, split_term, term_in_words
from pysolve.model.words import listed
from pysolve.puzzles.cells import Cell, read_cell
from pysolve.puzzles.colours import named_colour
from pysolve.puzzles.custom.figures import SHAPES
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.moves import DIRECTIONS

T = TypeVar("T")

Pair = tuple[str, str]
"""A variable and its value, as terms."""

PREDICATES = (
    ("look_text", 2),
    ("look_text", 3),
    ("look_colour", 2),
    ("look_color", 2),
    ("look_shape", 2),
    ("look_width", 2),
    ("look_ground", 2),
    ("look_pile", 2),
    ("look_note", 2),
    ("look_cell", 1),
    ("look_wall", 2),
    ("look_touch", 2),
    # These say what there is to show, with no effort from the author.
    ("init", 2),
    ("goal", 2),
    ("action", 1),
    ("floor", 1),
    ("wall", 1),
)

_COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}
WAYS = DIRECTIONS | {point: DIRECTIONS[way] for point, way in _COMPASS.items()}
"""For each word, the rows down and the columns to the right."""

_CELL = re.compile(r"\bcell\((-?[0-9]+),(-?[0-9]+)\)")


@dataclass
class Look:
    """A thing is a value in a cell, a variable whose value is a cell or a pile, or scenery."""

    start: list[Pair] = field(default_factory=list)
    goal: list[Pair] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    texts_over: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each thing that others may lie on: their texts when they do."""
    colours: dict[str, str] = field(default_factory=dict)
    shapes: dict[str, str] = field(default_factory=dict)
    widths: dict[str, int] = field(default_factory=dict)
    ground: dict[Cell, str] = field(default_factory=dict)
    piles: dict[str, int] = field(default_factory=dict)
    """The position of each, from the left."""
    notes: dict[str, str] = field(default_factory=dict)
    thin_walls: set[tuple[Cell, Cell]] = field(default_factory=set)
    """Each is a cell, and the way to the side of it that is walled."""
    touches: dict[str, str] = field(default_factory=dict)
    """For an action: the cell or the variable that is touched for it."""
    drawing: dict[Cell, str] = field(default_factory=dict)
    """The characters of `--grid`."""
    cells: dict[str, set[Cell]] = field(default_factory=lambda: defaultdict(set))
    """Those that `action`, `floor`, `wall` and `look_cell` mention."""


def read_look(atoms: Iterable[str], warn: Callable[[str], None]) -> Look:
    """An atom that makes no sense as a look is left out: it may mean something else."""
    look = Look()
    faults: dict[str, str] = {}
    for atom in sorted(atoms, key=natural_order):
        name, arguments = split_term(atom)
        if fault := _add(look, name, arguments):
            faults.setdefault(fault, atom)
    for fault, atom in faults.items():
        warn(f"{atom} does not change the look: {fault}")
    return look


def _add(look: Look, name: str, arguments: list[str]) -> str | None:
    """Returns what is wrong with the atom, if anything is."""
    thing, setting = arguments[0], from_term(arguments[-1])
    match name:
        case "init" | "goal":
            (look.start if name == "init" else look.goal).append((thing, arguments[1]))
        case "action" | "floor" | "wall":
            look.cells[name].update((int(row), int(column)) for row, column in _CELL.findall(thing))
        case "look_text":
            if not str(setting) or not str(setting).isprintable():
                return "the text must be one or more visible characters, or a space"
            if len(arguments) == 3:
                look.texts_over.setdefault(arguments[1], {})[thing] = str(setting)
            else:
                look.texts[thing] = str(setting)
        case "look_colour" | "look_color":
            if not (colour := named_colour(str(setting))):
                return 'a colour is a name such as red or dark_green, or "#rrggbb"'
            look.colours[thing] = colour
        case "look_shape":
            if setting not in SHAPES:
                return f"the shapes are {listed(list(SHAPES))}"
            look.shapes[thing] = str(setting)
        case "look_width":
            if not isinstance(setting, int) or not 0 < setting <= MAX_SIDE:
                return f"a width is a number from 1 to {MAX_SIDE}"
            look.widths[thing] = setting
        case "look_pile":
            if not isinstance(setting, int):
                return "a pile's position is a number"
            look.piles[thing] = setting
        case "look_ground":
            if not (cell := read_cell(thing)):
                return "its first argument must be cell(Row,Column)"
            look.ground[cell] = arguments[1]
        case "look_cell":
            if not (cell := read_cell(thing)):
                return "its argument must be cell(Row,Column)"
            look.cells[name].add(cell)
        case "look_wall":
            if not ((cell := read_cell(thing)) and (way := _side(cell, arguments[1]))):
                return "it takes a cell, and its neighbour or a side such as left or north"
            look.thin_walls.add((cell, way))
        case "look_note":
            tuple_name, parts = split_term(arguments[1])
            words = parts if parts and not tuple_name else [arguments[1]]
            look.notes[thing] = " ".join(map(term_in_words, words))
        case "look_touch":
            look.touches[thing] = arguments[1]
    return None


def _side(cell: Cell, toward: str) -> Cell | None:
    """The way from a cell toward another, or the way that a word names."""
    if not (other := read_cell(toward)):
        return WAYS.get(toward)
    down, right = ((to > at) - (to < at) for at, to in zip(cell, other, strict=True))
    return (down, right) if (down, right) in WAYS.values() else None


def setting_for(thing: str, settings: dict[str, T]) -> T | None:
    """What is said of `box` holds for `box(1)` too, unless that has its own setting."""
    return settings.get(thing, settings.get(split_term(thing)[0]))
