"""A pouring puzzle as the rules see it: whole amounts, as facts and as values."""

from dataclasses import dataclass, field

from pysolve.model.puzzle import Puzzle, StateView, Values
from pysolve.model.terms import from_term
from pysolve.puzzles.pour.amounts import Amount, divide, show_amount
from pysolve.puzzles.pour.jugs import Jugs


@dataclass(frozen=True)
class PourInstance(Puzzle):
    capacities: tuple[Amount, ...]
    start: tuple[Amount, ...] | None
    goal: "tuple[Amount | None, ...] | Amount | str | None"
    _jugs: Jugs = field(repr=False, compare=False)

    @property
    def scale(self) -> int:
        """What amounts are multiplied by to give the whole numbers that the rules see."""
        return self._jugs.scale

    @property
    def scaled_capacities(self) -> tuple[int, ...]:
        return tuple(map(self._scaled, self.capacities))

    @property
    def scaled_start(self) -> tuple[int, ...] | None:
        return None if self.start is None else tuple(map(self._scaled, self.start))

    @property
    def scaled_goal(self) -> tuple[int | None, ...] | int | None:
        """By jug, or one amount for any jug. None if there is no goal or it is a total."""
        goal = self._jugs.goal
        if isinstance(goal, tuple):
            return tuple(None if amount is None else self._scaled(amount) for amount in goal)
        return None if goal is None else self._scaled(goal)

    @property
    def scaled_total(self) -> int | None:
        """The goal, if it is a total."""
        return None if self._jugs.total is None else self._scaled(self._jugs.total)

    @property
    def scaled_in_some_jugs(self) -> dict[int, int]:
        """For each amount of a goal such as `any=4,4`, the number of jugs that must hold it."""
        amounts = [*map(self._scaled, self._jugs.in_some_jugs)]
        return {amount: amounts.count(amount) for amount in amounts}

    def implied_variants(self) -> tuple[str, ...]:
        """That goal has a file of its own, so that it holds under any copy of `pour.lp`."""
        return ("some-jugs",) if self._jugs.in_some_jugs else ()

    def leaves_start_to_rules(self) -> bool:
        return self.start is None

    def facts(self) -> str:
        capacities, goal = self.scaled_capacities, self.scaled_goal
        lines = [" ".join(f"capacity({j},{c})." for j, c in enumerate(capacities, 1))]
        if start := self.scaled_start:
            lines.append(" ".join(f"init(jug({j}),{a})." for j, a in enumerate(start, 1)))
        else:
            full = capacities.index(max(capacities)) + 1
            lines += [
                "#defined tap/0.",
                f"init(jug({full}),{max(capacities)}) :- not tap. init(jug({full}),0) :- tap.",
                " ".join(f"init(jug({j}),0)." for j in range(1, len(capacities) + 1) if j != full),
            ]
        if isinstance(goal, tuple):
            lines += [f"goal(jug({j}),{a})." for j, a in enumerate(goal, 1) if a is not None]
        elif goal is not None:
            lines.append(f"goal_in_any_jug({goal}).")
        elif self.scaled_total is not None:
            lines.append(f"goal_total({self.scaled_total}).")
        lines += (f"goal_in_jugs({a},{count})." for a, count in self.scaled_in_some_jugs.items())
        return "\n".join(lines) + "\n"

    def decode(self, values: Values) -> StateView:
        return tuple(self._amount(values.get(variable, "?")) for variable in self._variables())

    def owns(self, variable: str) -> bool:
        return variable in self._variables()

    def measures(self, state: StateView) -> tuple[Amount, ...]:
        return tuple(amount for amount in state if not isinstance(amount, str))

    def _variables(self) -> list[str]:
        return [f"jug({jug})" for jug in range(1, len(self.capacities) + 1)]

    def _scaled(self, amount: Amount) -> int:
        return int(amount * self.scale)

    def _amount(self, term: str) -> "Amount | str":
        value = from_term(term)
        return divide(value, self.scale) if isinstance(value, int) else value

    def _number(self, amount: "Amount | str") -> str:
        return amount if isinstance(amount, str) else show_amount(amount, self._jugs.as_fractions)

    def _in_unit(self, amount: "Amount | str") -> str:
        return amount if isinstance(amount, str) else self._number(amount) + self._jugs.unit
