"""How one thing is written and drawn, with defaults for all that its author left unsaid."""

from collections import Counter
from collections.abc import Iterable

from pysolve.model.scene import Label, Point, Shape
from pysolve.model.terms import from_term, natural_order, split_term
from pysolve.puzzles.colours import ink_on, named_colour
from pysolve.puzzles.custom.figures import figure
from pysolve.puzzles.custom.look import Look, setting_for

_BLANKS = ("empty", "blank", "free", "none", "nothing", "air", "vacant", "clear", "floor", "off")
_WALLS = ("wall", '"#"')
_WALL_COLOUR = "#566170"
_TINTS = ("#a9d3f5", "#f7b9b0", "#b5e4c3", "#d9c6f2", "#f3e79b", "#a8e6e2", "#f5c2e0", "#d8c9b0")
"""Pale, so that the label on them comes first."""


class Things:
    def __init__(self, look: Look, known: Iterable[str]) -> None:
        """`known` are the things of the start and the goal. Any others are written in full."""
        self._look = look
        things = sorted(set(known), key=natural_order)
        # Two things must never look alike, so only one of them is the blank.
        self._blanks = [name for name in _BLANKS if name in things][:1] or _BLANKS
        plain = [thing for thing in things if not self.is_blank(thing) and thing not in _WALLS]
        short = {thing: _abbreviation(thing) for thing in plain if not self.has_text(thing)}
        uses = Counter([*short.values(), *look.texts.values()])
        self._short = {thing: text for thing, text in short.items() if uses[text] == 1}
        kinds = dict.fromkeys(split_term(thing)[0] for thing in plain if not _is_number(thing))
        self._tints = dict(zip(kinds, _TINTS, strict=False))
        self._shape_uses = Counter(setting_for(thing, look.shapes) for thing in things)

    def key(self) -> str:
        """Such as `b = box, k = keeper`, and then the notes."""
        short = self._short.items()
        meanings = {
            text[0]: split_term(thing)[0] for thing, text in short if text != name_of(thing)
        }
        entries = [f"{letter} = {name}" for letter, name in meanings.items()]
        return ", ".join(filter(None, [*entries, self.notes()]))

    def notes(self) -> str:
        return ", ".join(f"{name_of(thing)}: {note}" for thing, note in self._look.notes.items())

    def is_blank(self, thing: str) -> bool:
        return thing in self._blanks

    def has_text(self, thing: str) -> bool:
        return setting_for(thing, self._look.texts) is not None

    def text(self, thing: str) -> str:
        default = "#" if thing in _WALLS else self._short.get(thing, name_of(thing))
        return setting_for(thing, self._look.texts) or ("." if self.is_blank(thing) else default)

    def draw(
        self, thing: str, shape: str, middle: Point, size: Point, label: str | None = None
    ) -> tuple[list[Shape], list[Label]]:
        """`shape` is the default. One that the author chose for this thing alone needs no label."""
        chosen = setting_for(thing, self._look.shapes)
        colour = setting_for(thing, self._look.colours)
        if thing in _WALLS:
            chosen, colour = chosen or "block", colour or _WALL_COLOUR
        if chosen == "none" or (self.is_blank(thing) and not (chosen or colour)):
            return [], []
        colour = colour or named_colour(name_of(thing)) or self._tints.get(split_term(thing)[0])
        shapes = [Shape(figure(chosen or shape, middle, *size), "piece", colour)]
        if chosen and label is None and (self._shape_uses[chosen] <= 1 or thing in _WALLS):
            return shapes, []
        height = min(0.42, 0.6 * size[1])
        return shapes, [
            Label(label or self.text(thing), middle, height, size[0] - 0.3, ink_on(colour))
        ]


def name_of(thing: str) -> str:
    return str(from_term(thing))


def _is_number(thing: str) -> bool:
    return isinstance(from_term(thing), int)


def _abbreviation(thing: str) -> str:
    """`keeper` as `k` and `box(2)` as `b2`. Numbers, strings and short names stay whole."""
    name, arguments = split_term(thing)
    if not name[:1].isalpha() or len(thing) <= 2:
        return name_of(thing)
    return name[0] + ",".join(map(name_of, arguments))
