"""The view of a state whose variables or values are cells."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from pysolve.model.gesture import Gesture, Spot, from_to
from pysolve.model.scene import Label, Paint, Point, Scene, Shape, box
from pysolve.model.terms import split_term, to_term
from pysolve.model.words import listed
from pysolve.puzzles.cells import MARGIN, Cell, read_cell
from pysolve.puzzles.custom.figures import in_tiles
from pysolve.puzzles.custom.listing import Listing, State, changed, in_a_line, with_list
from pysolve.puzzles.custom.look import Look, Pair, setting_for
from pysolve.puzzles.custom.things import Things
from pysolve.puzzles.reading.limits import MAX_SIDE

_ANY = "?"
"""In a goal, a cell that may hold anything."""


class _Placed(NamedTuple):
    """A state, sorted onto the board."""

    things: dict[Cell, list[str]]
    """In each cell: its own value first, then the variables that have it as their value."""
    movers: set[str]
    rest: list[Pair]


def has_cells(look: Look) -> bool:
    return bool(_place(look.start).things)


class Board(Listing):
    def __init__(self, look: Look) -> None:
        super().__init__(look)
        start, goal = _place(look.start), _place(look.goal)
        self._own_cells = {cell for variable, _ in look.start if (cell := read_cell(variable))}
        self._ground = look.ground or self._scenery(start)
        self._floor = self._own_cells | look.cells["floor"] | self._ground.keys()
        self._cells = {*self._floor, *look.drawing, *start.things, *goal.things}
        if not self._own_cells and not look.cells["floor"]:
            # Nothing says where the floor ends, so it is the whole rectangle.
            self._cells |= {(1, 1), *look.cells["action"]}
            rows, columns = _span(self._cells)
            if _fits(rows, columns):
                self._floor = {(row, column) for row in rows for column in columns}
        placed = (*start.things.values(), *goal.things.values(), self._ground.values())
        self._things = Things(look, (thing for things in placed for thing in things))
        wanted = {cell for cell, thing in _contents(goal) if not self._things.is_blank(thing)}
        # Targets are tinted if they are a few among the cells, and the author has not drawn them.
        self._targets = wanted - look.ground.keys() if 2 * len(wanted) < len(self._floor) else set()
        # Between walls that the author has drawn, the floor needs no dots.
        self._bare_floor = look.texts.get("floor", " " if look.texts and self._ground else ".")

    def _scenery(self, start: _Placed) -> dict[Cell, str]:
        """Without `look_ground`: the walls, and the drawing wherever nothing can change."""
        drawn = {
            cell: to_term(mark) for cell, mark in self.look.drawing.items() if mark not in " ."
        }
        scenery = drawn | dict.fromkeys(self.look.cells["wall"], "wall")
        return {cell: thing for cell, thing in scenery.items() if cell not in start.things}

    def key(self) -> str:
        return self._things.key()

    def line(self, state: State) -> str:
        rows, rest = self._rows(state)
        board = "/".join(self._gap(rows).join(row) for row in rows)
        return " ".join(filter(None, [board, in_a_line(rest)]))

    def text(self, state: State) -> str:
        return self._text(*self._rows(state))

    def step(self, before: State, after: State) -> str:
        return self.text(after)

    def goal_text(self) -> str:
        if not _place(self.look.goal).things:
            return super().text(self.look.goal)
        # A goal shows only what matters. Where blanks matter too, the other cells need a mark.
        wants_blanks = any(self._things.is_blank(value) for _, value in self.look.goal)
        return self._text(*self._rows(self.look.goal, _ANY if wants_blanks else None))

    def goal_line(self) -> str:
        placed = _place(self.look.goal)
        places = defaultdict(list)
        for (row, column), things in sorted(placed.things.items()):
            for thing in things:
                places[thing].append(f"({row},{column})")
        parts = [
            f"{thing} in {len(cells)} cells" if len(cells) > 8 else f"{thing} at {listed(cells)}"
            for thing, cells in places.items()
        ]
        return "; ".join(filter(None, [*parts, in_a_line(placed.rest)]))

    def _text(self, rows: list[list[str]], rest: State) -> str:
        width = max((len(mark) for row in rows for mark in row), default=0)
        lines = [self._gap(rows).join(mark.rjust(width) for mark in row).rstrip() for row in rows]
        if rows and len(rows[0]) == 1:  # A single column would be tall, and say no more.
            lines = ["/".join(row[0] for row in rows)]
        return "\n".join([*lines, super().text(rest)] if rest else lines)

    def _gap(self, rows: list[list[str]]) -> str:
        """Characters that the author chose stand close, as in the drawing of a level."""
        is_close = self.look.texts and all(len(mark) == 1 for row in rows for mark in row)
        return "" if is_close else " "

    def _rows(self, state: State, unset: str | None = None) -> tuple[list[list[str]], State]:
        """The text of each cell, and the variables that are not on the board."""
        placed = _place(state)
        rows, columns = _span({*self._cells, *placed.things})
        if not _fits(rows, columns):
            return [], state

        def mark(cell: Cell) -> str:
            if unset and cell in self._own_cells and cell not in placed.things:
                return unset
            return self._mark(cell, placed.things.get(cell, []))

        return [[mark((row, column)) for column in columns] for row in rows], placed.rest

    def _mark(self, cell: Cell, present: list[str]) -> str:
        things, ground = self._things, self._ground.get(cell)
        seen = [thing for thing in present if not things.is_blank(thing)]
        layers = [ground, *seen] if ground else seen
        if not layers:
            if present:
                return things.text(present[0])
            return self._bare_floor if cell in self._floor else " "
        top = layers[-1]
        for under in reversed(layers[:-1]):
            if text := setting_for(top, self.look.texts_over.get(under, {})):
                return text
        if len(seen) > 1 and not things.has_text(top):
            return "+".join(map(things.text, seen))
        return things.text(top)

    def scene(self, state: State, previous: State) -> Scene:
        placed, old = _place(state), _place(previous)
        if not (spots := self._spots(placed)):
            return super().scene(state, previous)
        moved = {cell for cell, _ in _contents(placed) ^ _contents(old)}
        shapes: list[Shape] = []
        labels: list[Label] = []
        # Changed cells come last, so that no neighbour paints over their edges.
        for cell in sorted({*self._floor, *placed.things}, key=lambda cell: (cell in moved, cell)):
            _, x, y, width, height = spots[cell]
            paint: Paint = "target" if cell in self._targets else "ground"
            shapes.append(box(x, y, width, height, "moved" if cell in moved else paint))
            figures, names = self._draw(cell, placed, (x + width / 2, y + height / 2), height)
            shapes += figures
            labels += names
        last = spots[max(spots)]
        size = last.x + last.width + MARGIN, last.y + last.height + MARGIN
        return with_list(Scene(*size, tuple(shapes), tuple(labels)), placed.rest, previous)

    def goal_scene(self) -> Scene:
        """A target stays in sight when something covers it."""
        spots = self._spots(_place(self.look.start))
        wanted = _contents(_place(self.look.goal))
        cells = {cell for cell, thing in wanted if not self._things.is_blank(thing)} & spots.keys()
        few = sorted(cells) if 2 * len(cells) < len(self._floor) else []
        return Scene(0, 0, tuple(box(*spots[cell][1:], "wanted") for cell in few), ())

    def spots(self, state: State) -> list[Spot]:
        placed = _place(state)
        shown = {*self._floor, *placed.things}
        return [spot for cell, spot in self._spots(placed).items() if cell in shown]

    def gesture(self, action: str, before: State, after: State | None) -> Gesture | None:
        """By the cells that the action names; failing that, by what it moves or changes."""
        old, new = _place(before), _place(after or before)
        spots, values, arguments = self._spots(old), dict(before), split_term(action)[1]
        # An argument is a cell, or a variable whose value is one.
        named = [read_cell(term) or read_cell(values.get(term, "")) for term in arguments]
        cells = [cell for cell in named if cell in spots and cell]
        changes = changed(before, after or before)
        steps = [(read_cell(values.get(name, "")), read_cell(value)) for name, value in changes]
        steps = [step for step in steps if all(cell in spots for cell in step)]
        source, target = steps[0] if len(steps) == 1 else (None, None)
        if cells:
            return from_to(spots[cells[0]], spots[target or cells[-1]])
        if source and target:
            return Gesture(((spots[target].name,),), (spots[source].centre, spots[target].centre))
        differing = {cell for cell, _ in _contents(old) ^ _contents(new)} & spots.keys()
        touched = [spots[cell] for cell in sorted(differing)]
        if not touched:
            return None
        return Gesture((tuple(spot.name for spot in touched),), (touched[-1].centre,))

    def _spots(self, placed: _Placed) -> dict[Cell, Spot]:
        """The place of each cell of the whole rectangle. Empty if that is too large to draw."""
        rows, columns = _span({*self._cells, *placed.things})
        if not _fits(rows, columns):
            return {}
        widest = max(self.look.widths.values(), default=1)
        width, height = in_tiles(widest), 0.6 if len(columns) == 1 and widest > 1 else 1
        return {
            (row, column): Spot(
                f"row {row}, column {column}",
                MARGIN + (column - columns.start) * width,
                MARGIN + (row - rows.start) * height,
                width,
                height,
            )
            for row in rows
            for column in columns
        }

    def _draw(
        self, cell: Cell, placed: _Placed, middle: Point, height: float
    ) -> tuple[list[Shape], list[Label]]:
        """All that is in a cell, from the ground up. Only the topmost keeps its label."""
        present = placed.things.get(cell, [])
        layers = [(self._ground[cell], "block")] if cell in self._ground else []
        layers += [(thing, "circle" if thing in placed.movers else "square") for thing in present]
        shapes: list[Shape] = []
        labels: list[Label] = []
        for thing, shape in layers:
            width = in_tiles(setting_for(thing, self.look.widths) or 1)
            figures, names = self._things.draw(thing, shape, middle, (width, height))
            if figures:
                shapes, labels = shapes + figures, names
        return shapes, [label._replace(text=self._mark(cell, present)) for label in labels]


def _contents(placed: _Placed) -> set[tuple[Cell, str]]:
    return {(cell, thing) for cell, things in placed.things.items() for thing in things}


def _place(state: Iterable[Pair]) -> _Placed:
    placed = _Placed({}, set(), [])
    for variable, value in state:
        if cell := read_cell(variable):
            placed.things.setdefault(cell, []).insert(0, value)
        elif cell := read_cell(value):
            placed.things.setdefault(cell, []).append(variable)
            placed.movers.add(variable)
        else:
            placed.rest.append((variable, value))
    return placed


def _span(cells: Collection[Cell]) -> tuple[range, range]:
    rows, columns = zip(*cells, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _fits(rows: range, columns: range) -> bool:
    return max(len(rows), len(columns)) <= MAX_SIDE
