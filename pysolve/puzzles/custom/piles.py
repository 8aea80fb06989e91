"""The view of a state whose variables are each in one of a few places, such as pegs or banks."""

from pysolve.model.gesture import Gesture, Spot, one_then_another
from pysolve.model.scene import Label, Scene, Shape, box
from pysolve.model.terms import split_term
from pysolve.puzzles.custom.figures import in_tiles
from pysolve.puzzles.custom.listing import Listing, State, changed, in_a_line, with_list
from pysolve.puzzles.custom.look import Look, Pair, setting_for
from pysolve.puzzles.custom.things import Things, name_of

_LAYER = 0.6
_FOOT = 0.6
_GAP = 0.25


class Piles(Listing):
    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._places = sorted(look.piles, key=look.piles.__getitem__)
        self._members = [variable for variable, value in look.start if value in look.piles]
        self._things = Things(look, self._members)

    def key(self) -> str:
        return self._things.notes()

    def line(self, state: State) -> str:
        return self._line(*self._stack(state))

    def _line(self, piles: dict[str, list[str]], rest: State) -> str:
        parts = [
            " ".join([f"{self._name(place)}:", *map(self._name, piles[place])]) for place in piles
        ]
        return " | ".join([*parts, in_a_line(rest)] if rest else parts)

    def text(self, state: State) -> str:
        return self.line(state)

    def step(self, before: State, after: State) -> str:
        return self.line(after)

    def goal_text(self) -> str:
        piles, rest = self._stack(self.look.goal)
        return self._line({place: pile for place, pile in piles.items() if pile}, rest)

    def goal_line(self) -> str:
        return self.goal_text()

    def scene(self, state: State, previous: State) -> Scene:
        piles, rest = self._stack(state)
        moved = {variable for variable, _ in changed(previous, state)}
        width, floor = self._pile_size(piles)
        spots = self._thing_spots(state)
        shapes: list[Shape] = []
        labels: list[Label] = []
        for place, pile in self._pile_spots(state).items():
            shapes.append(box(pile.x, 0, width, floor, "ground"))
            shapes.append(box(pile.x, floor, width, 0.1, "wall"))
            labels.append(Label(self._name(place), (pile.centre[0], floor + 0.38), 0.32, width))
            for thing in piles[place]:
                spot, label = spots[thing], self._label(thing)
                if thing in moved:
                    shapes.append(box(pile.x, spot.y, width, _LAYER, "moved"))
                figures, names = self._things.draw(thing, "square", spot.centre, spot[3:], label)
                shapes += figures
                labels += names
        size = len(piles) * (width + _GAP) - _GAP, floor + _FOOT
        return with_list(Scene(*size, tuple(shapes), tuple(labels)), rest, previous)

    def goal_scene(self) -> Scene:
        """The places where something must end are outlined."""
        width, floor = self._pile_size(self._stack(self.look.start)[0])
        wanted = {value for _, value in self.look.goal}
        lefts = (n * (width + _GAP) for n, place in enumerate(self._places) if place in wanted)
        return Scene(0, 0, tuple(box(left, 0, width, floor, "wanted") for left in lefts), ())

    def spots(self, state: State) -> list[Spot]:
        return [*self._pile_spots(state).values(), *self._thing_spots(state).values()]

    def gesture(self, action: str, before: State, after: State | None) -> Gesture | None:
        """Touch what is carried and then its new pile; or, if the action names several, those."""
        piles, things, old = self._pile_spots(before), self._thing_spots(before), dict(before)
        changes = changed(before, after or before)
        moved = {thing: place for thing, place in changes if thing in things and place in piles}
        if not (moved and after):
            return None
        terms = [self.look.touches.get(action), *split_term(action)[1]]
        named = [thing for thing in moved if thing in terms]
        first = (named or list(moved))[0]
        carried = tuple(things[thing].name for thing in named or moved)
        gesture = one_then_another(things[first], self._thing_spots(after)[first])
        if len(named) > 1:
            return gesture._replace(touches=(carried, carried))
        on_arrival = (things[thing].name for thing in things if old[thing] == moved[first])
        sources = (*carried, piles[old[first]].name)
        return gesture._replace(touches=(sources, (piles[moved[first]].name, *on_arrival)))

    def _pile_spots(self, state: State) -> dict[str, Spot]:
        width, floor = self._pile_size(self._stack(state)[0])
        return {
            place: Spot(f"pile {index + 1}", index * (width + _GAP), 0, width, floor + _FOOT)
            for index, place in enumerate(self._places)
        }

    def _thing_spots(self, state: State) -> dict[str, Spot]:
        piles, spots = self._stack(state)[0], {}
        for place, pile in self._pile_spots(state).items():
            for level, thing in enumerate(piles[place], 1):
                width, top = self._width(thing), pile.height - _FOOT - level * _LAYER
                spots[thing] = Spot(thing, pile.centre[0] - width / 2, top, width, _LAYER)
        return spots

    def _pile_size(self, piles: dict[str, list[str]]) -> tuple[float, float]:
        things = [*self._members, *(thing for pile in piles.values() for thing in pile)]
        layers = max(len(self._members), *map(len, piles.values()))
        return max(map(self._width, things), default=1), _LAYER * layers

    def _stack(self, state: State) -> tuple[dict[str, list[str]], list[Pair]]:
        """Each pile from the bottom up, widest first; and the variables that are in none."""
        piles: dict[str, list[str]] = {place: [] for place in self._places}
        for variable, value in sorted(state, key=lambda pair: -self._width(pair[0])):
            if value in piles:
                piles[value].append(variable)
        return piles, [pair for pair in state if pair[1] not in piles]

    def _name(self, thing: str) -> str:
        return setting_for(thing, self.look.texts) or name_of(thing)

    def _label(self, thing: str) -> str:
        return ", ".join(filter(None, [self._name(thing), setting_for(thing, self.look.notes)]))

    def _width(self, thing: str) -> float:
        if width := setting_for(thing, self.look.widths):
            return in_tiles(width)
        return 0.6 + 0.2 * max(len(self._label(member)) for member in [thing, *self._members])
