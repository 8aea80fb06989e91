"""The view of a state whose variables are each in one of a few places, such as pegs or banks."""

from pysolve.model.gesture import Gesture, Spot, one_then_another
from pysolve.model.scene import Label, Scene, Shape, box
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
        shapes: list[Shape] = []
        labels: list[Label] = []
        for index, (place, pile) in enumerate(piles.items()):
            left = index * (width + _GAP)
            middle = left + width / 2
            shapes.append(box(left, 0, width, floor, "ground"))
            shapes.append(box(left, floor, width, 0.1, "wall"))
            labels.append(Label(self._name(place), (middle, floor + 0.38), 0.32, width))
            for level, thing in enumerate(pile, 1):
                top = floor - level * _LAYER
                if thing in moved:
                    shapes.append(box(left, top, width, _LAYER, "moved"))
                at, size = (middle, top + _LAYER / 2), (self._width(thing), _LAYER)
                figures, names = self._things.draw(thing, "square", at, size, self._name(thing))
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
        return list(self._spots(state).values())

    def gesture(self, action: str, before: State, after: State | None) -> Gesture | None:
        spots, old = self._spots(before), dict(before)
        for variable, place in changed(before, after or before):
            if place in spots and old.get(variable) in spots:
                return one_then_another(spots[old[variable]], spots[place])
        return None

    def _spots(self, state: State) -> dict[str, Spot]:
        width, floor = self._pile_size(self._stack(state)[0])
        return {
            place: Spot(f"pile {index + 1}", index * (width + _GAP), 0, width, floor + _FOOT)
            for index, place in enumerate(self._places)
        }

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

    def _width(self, thing: str) -> float:
        if width := setting_for(thing, self.look.widths):
            return in_tiles(width)
        return 0.6 + 0.2 * max(len(self._name(member)) for member in [thing, *self._members])
