"""The view of a state whose variables or values are cells."""

from collections import defaultdict
from collections.abc import Sequence

from pysolve.model.gesture import Gesture, Spot
from pysolve.model.scene import Key, Label, Paint, Point, Scene, Shape, box, coordinate_labels
from pysolve.model.terms import natural_order, term_in_words, to_term
from pysolve.model.words import listed
from pysolve.puzzles.cells import MARGIN, Cell, read_cell
from pysolve.puzzles.custom.board_gestures import board_gesture
from pysolve.puzzles.custom.figures import in_tiles
from pysolve.puzzles.custom.listing import Listing, State, in_a_line, with_list
from pysolve.puzzles.custom.look import Look, setting_for
from pysolve.puzzles.custom.placing import Placed, is_drawable, place, span
from pysolve.puzzles.custom.thin_walls import wall_shape, walled_text
from pysolve.puzzles.custom.things import Things

_ANY = "?"
"""In a goal, a cell that may hold anything."""


def has_cells(look: Look) -> bool:
    return bool(place(look.start).things or look.cells["look_cell"])


class Board(Listing):
    def __init__(self, look: Look) -> None:
        super().__init__(look)
        start, goal = place(look.start), place(look.goal)
        chosen, drawing = look.cells["look_cell"], self._drawing_under(start)
        self._own_cells = {cell for variable, _ in look.start if (cell := read_cell(variable))}
        self._ground = look.ground or self._scenery(start, drawing)
        self._floor = set(chosen) or self._own_cells | look.cells["floor"] | self._ground.keys()
        self._cells = {*self._floor, *start.things, *goal.things}
        if not chosen:
            self._cells |= {*drawing, *(cell for cell, _ in look.thin_walls)}
        if not (chosen or self._own_cells or look.cells["floor"]):
            # Nothing says where the floor ends, so it is the whole rectangle.
            self._cells |= {(1, 1), *look.cells["action"]}
            rows, columns = span(self._cells)
            if is_drawable(rows, columns):
                self._floor = {(row, column) for row in rows for column in columns}
        placed = (*start.things.values(), *goal.things.values(), self._ground.values())
        self._known = {thing for things in placed for thing in things}
        self._things = Things(look, self._known)
        wanted = {cell for cell, thing in goal.contents if not self._things.is_blank(thing)}
        # The goal's cells are marked if they are a few among the others.
        self._wanted = wanted if 2 * len(wanted) < len(self._floor) else set()
        # Between walls that the author has drawn, the floor needs no dots.
        is_walled = look.texts and self._ground and not look.thin_walls
        self._bare_floor = look.texts.get("floor", " " if is_walled else ".")

    def _drawing_under(self, start: Placed) -> dict[Cell, str]:
        """The level of `--grid`, unless the rules lay their cells out in another way."""
        if not self.look.drawing:
            return {}
        rows, columns = span(self.look.drawing)
        lies_on_it = all(row in rows and column in columns for row, column in start.things)
        return self.look.drawing if lies_on_it else {}

    def _scenery(self, start: Placed, drawing: dict[Cell, str]) -> dict[Cell, str]:
        """Without `look_ground`: the walls, and the drawing wherever nothing can change."""
        drawn = {cell: to_term(mark) for cell, mark in drawing.items() if mark not in " ."}
        scenery = drawn | dict.fromkeys(self.look.cells["wall"], "wall")
        cells = (self.look.cells["look_cell"] or set(scenery)) - start.things.keys()
        return {cell: thing for cell, thing in scenery.items() if cell in cells}

    def key(self) -> str:
        return self._things.key()

    def line(self, state: State) -> str:
        rows, rest = self._rows(state)
        board = "/".join(self._gap(rows).join(row) for row in rows)
        return " ".join(filter(None, [board, in_a_line(rest)]))

    def text(self, state: State) -> str:
        return self._text(state)

    def step(self, before: State, after: State) -> str:
        return self.text(after)

    def goal_text(self) -> str:
        if not place(self.look.goal).things:
            return super().text(self.look.goal)
        # A goal shows only what matters. Where blanks matter too, the other cells need a mark.
        wants_blanks = any(self._things.is_blank(value) for _, value in self.look.goal)
        return self._text(self.look.goal, _ANY if wants_blanks else None)

    def goal_line(self) -> str:
        placed = place(self.look.goal)
        places = defaultdict(list)
        for (row, column), things in sorted(placed.things.items()):
            for thing in things:
                places[thing].append(f"({row},{column})")

        def where(cells: list[str]) -> str:
            if len(cells) == len(self._floor) > 1:
                return "in every cell"
            return f"in {len(cells)} cells" if len(cells) > 8 else f"at {listed(cells)}"

        parts = [f"{thing} {where(cells)}" for thing, cells in places.items()]
        return "; ".join(filter(None, [*parts, in_a_line(placed.rest)]))

    def _text(self, state: State, unset: str | None = None) -> str:
        rows, rest = self._rows(state, unset)
        width = max((len(mark) for row in rows for mark in row), default=0)
        marks = [[mark.rjust(width) for mark in row] for row in rows]
        if rows and self.look.thin_walls:
            lines = walled_text(marks, *self._lines(place(state)), self.look.thin_walls)
        elif rows and len(rows[0]) == 1:  # A single column would be tall, and say no more.
            lines = ["/".join(row[0] for row in rows)]
        else:
            lines = [self._gap(rows).join(row).rstrip() for row in marks]
        return "\n".join([*lines, super().text(rest)] if rest else lines)

    def _gap(self, rows: list[list[str]]) -> str:
        """Characters that the author chose stand close, as in the drawing of a level."""
        is_close = self.look.texts and all(len(mark) == 1 for row in rows for mark in row)
        return "" if is_close else " "

    def _rows(self, state: State, unset: str | None = None) -> tuple[list[list[str]], State]:
        """The text of each cell, and the variables that are not on the board."""
        placed = place(state)
        rows, columns = self._lines(placed)
        if not rows:
            return [], state

        def mark(cell: Cell) -> str:
            if unset and cell in self._own_cells and cell not in placed.things:
                return unset
            return self._mark(cell, self._in_sight(cell, placed))

        return [[mark((row, column)) for column in columns] for row in rows], placed.rest

    def _lines(self, placed: Placed) -> tuple[Sequence[int], Sequence[int]]:
        """The numbers of the rows and of the columns. Empty if there are too many to draw."""
        cells = {*self._cells, *placed.things}
        rows: Sequence[int]
        columns: Sequence[int]
        if self.look.cells["look_cell"]:
            rows, columns = (sorted(set(numbers)) for numbers in zip(*cells, strict=True))
        else:
            rows, columns = span(cells)
        return (rows, columns) if is_drawable(rows, columns) else ((), ())

    def _in_sight(self, cell: Cell, placed: Placed) -> list[str]:
        """In text, what is derived shows only in a cell where the state has nothing to show."""
        present = placed.things.get(cell, [])
        is_free = all(map(self._things.is_blank, present))
        return [*present, *placed.sights.get(cell, [])] if is_free else present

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
        placed, old = place(state), place(previous)
        if not (spots := self._spots(placed)):
            return super().scene(state, previous)
        moved = {cell for cell, _ in placed.contents ^ old.contents}
        cells = {*self._floor, *placed.things, *placed.sights} & spots.keys()
        shapes: list[Shape] = []
        labels: list[Label] = []
        # Changed cells come last, so that no neighbour paints over their edges.
        for cell in sorted(cells, key=lambda cell: (cell in moved, cell)):
            is_tinted = cell in self._wanted and cell not in self.look.ground
            paint: Paint = "moved" if cell in moved else "target" if is_tinted else "ground"
            figures, names = self._draw(cell, placed, spots[cell].centre, spots[cell].height)
            shapes += (box(*spots[cell][1:], paint), *figures)
            labels += names
        walls = sorted(self.look.thin_walls)
        shapes += (wall_shape(spots[cell], way) for cell, way in walls if cell in spots)
        last = spots[max(spots)]
        size = last.x + last.width + MARGIN, last.y + last.height + MARGIN
        return with_list(Scene(*size, tuple(shapes), tuple(labels)), placed.rest, previous)

    def goal_scene(self) -> Scene:
        """A target stays in sight when something covers it."""
        spots = self._spots(place(self.look.start))
        cells = sorted(self._wanted & spots.keys())
        return Scene(0, 0, tuple(box(*spots[cell][1:], "wanted") for cell in cells), ())

    def legend(self) -> list[Key]:
        """Each thing that is not labelled with its own name."""
        movers, keys = place(self.look.start).movers, []
        for thing in sorted({*self._known, *self.look.shapes}, key=natural_order):
            on_ground = thing in self._ground.values()
            shape = "circle" if thing in movers else "block" if on_ground else "square"
            shapes, labels = self._things.draw(thing, shape, (0.5, 0.5), (1, 1))
            name = "wall" if thing == '"#"' else term_in_words(thing)
            if shapes and [label.text for label in labels] != [name]:
                keys.append(
                    Key(Scene(1, 1, (box(0, 0, 1, 1, "ground"), *shapes), (*labels,)), name)
                )
        if self._wanted:
            sample = Scene(1, 1, (box(0, 0, 1, 1, "wanted"),), ())
            keys.append(Key(sample, "a cell that the goal names"))
        if self.look.thin_walls:
            keys.append(Key(Scene(1, 1, (wall_shape(Spot("", 0.5, 0), (0, -1)),), ()), "wall"))
        return keys

    def coordinates(self, state: State) -> list[Label]:
        spots = self._spots(place(state))
        rows = {row: spot.centre[1] for (row, _), spot in spots.items()}
        columns = {column: spot.centre[0] for (_, column), spot in spots.items()}
        return coordinate_labels(rows, columns if len(columns) > 1 else {})

    def spots(self, state: State) -> list[Spot]:
        return list(self._touchable(place(state)).values())

    def gesture(self, action: str, before: State, after: State | None) -> Gesture | None:
        old, new = (self._without_blanks(state) for state in (before, after or before))
        return board_gesture(action, old, new, self._touchable(place(before)), self.look)

    def _without_blanks(self, state: State) -> Placed:
        return place([pair for pair in state if not self._things.is_blank(pair[1])])

    def _touchable(self, placed: Placed) -> dict[Cell, Spot]:
        shown = {*self._floor, *placed.things}
        return {cell: spot for cell, spot in self._spots(placed).items() if cell in shown}

    def _spots(self, placed: Placed) -> dict[Cell, Spot]:
        """The place of each cell of the whole rectangle. Empty if that is too large to draw."""
        rows, columns = self._lines(placed)
        widest = max(self.look.widths.values(), default=1)
        width, height = in_tiles(widest), 0.6 if len(columns) == 1 and widest > 1 else 1
        return {
            (row, column): Spot(
                f"row {row}, column {column}",
                MARGIN + x * width,
                MARGIN + y * height,
                width,
                height,
            )
            for y, row in enumerate(rows)
            for x, column in enumerate(columns)
        }

    def _draw(
        self, cell: Cell, placed: Placed, middle: Point, height: float
    ) -> tuple[list[Shape], list[Label]]:
        """All that is in a cell, from the ground up. Only the topmost keeps its label."""
        present = placed.things.get(cell, [])
        blanks = [thing for thing in present if self._things.is_blank(thing)]
        layers = [(self._ground[cell], "block")] if cell in self._ground else []
        layers += [(thing, "square") for thing in blanks]
        layers += [(thing, "diamond") for thing in placed.sights.get(cell, [])]
        layers += [
            (thing, "circle" if thing in placed.movers else "square")
            for thing in present
            if thing not in blanks
        ]
        shapes: list[Shape] = []
        labels: list[Label] = []
        for thing, shape in layers:
            width = in_tiles(setting_for(thing, self.look.widths) or 1)
            figures, names = self._things.draw(thing, shape, middle, (width, height))
            if figures:
                shapes, labels = shapes + figures, names
        text = self._mark(cell, self._in_sight(cell, placed))
        return shapes, [label._replace(text=text) for label in labels]
