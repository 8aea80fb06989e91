"""A water sort level as the rules see it: a colour, or air, at each height of each tube."""

from dataclasses import dataclass
from functools import cached_property

from pysolve.model.puzzle import Puzzle, StateView, Values
from pysolve.model.terms import from_term, to_term
from pysolve.puzzles.tubes.contents import AIR, Tube


@dataclass(frozen=True)
class TubesInstance(Puzzle):
    tubes: tuple[Tube, ...]
    height: int

    def facts(self) -> str:
        lines = [f"tube(1..{len(self.tubes)}). height({self.height})."]
        for variables, tube in zip(self._variables, self.tubes, strict=True):
            values = [*map(to_term, tube), *["air"] * (self.height - len(tube))]
            pairs = zip(variables, values, strict=True)
            lines.append(" ".join(f"init({variable},{value})." for variable, value in pairs))
        return "\n".join(lines) + "\n"

    def decode(self, values: Values) -> StateView:
        tubes = []
        for variables in self._variables:
            terms = [values.get(variable, "?") for variable in variables]
            while terms and terms[-1] == "air":
                terms.pop()
            tubes.append(tuple(AIR if term == "air" else str(from_term(term)) for term in terms))
        return tuple(tubes)

    def owns(self, variable: str) -> bool:
        return any(variable in variables for variables in self._variables)

    @cached_property
    def _variables(self) -> list[list[str]]:
        """For each tube, its variables from the bottom up."""
        heights = range(1, self.height + 1)
        return [[f"unit({tube},{h})" for h in heights] for tube in range(1, len(self.tubes) + 1)]

    @cached_property
    def _colours(self) -> list[str]:
        return sorted({colour for tube in self.tubes for colour in tube})
