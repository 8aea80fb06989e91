"""All optimal plans, given the states that each step of one can reach."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Sequence

from pysolve.model.plan import PlanSet
from pysolve.search.states.protocol import Space, State

Belief = frozenset[tuple[State, int]]
"""Where the same actions may have led, each with the cost so far. Plans are told apart by their
actions alone, and rules with a free choice let one action end in several states."""


def collect_plans(
    space: Space, useful: Sequence[Container[Hashable]], total: int, lists_them: bool
) -> PlanSet:
    """The plans of cost `total` whose state after step i has its key in `useful[i]`."""
    start: Belief = frozenset((move.state, 0) for move in space.starts if not move.ends_plan)
    ways = Counter({start: 1})
    arrivals: list[dict[Belief, list[tuple[Belief, str]]]] = []
    for length, allowed in enumerate(useful[1:], 1):
        is_last = length == len(useful) - 1
        states = sorted({state for belief in ways for state, _ in belief})
        moves = dict(zip(states, space.moves_from(states), strict=True))
        reached: Counter[Belief] = Counter()
        stand_ins: dict[Hashable, State] = {}
        arrivals.append(defaultdict(list))
        for belief, count in ways.items():
            outcomes: dict[str, set[tuple[State, int]]] = defaultdict(set)
            for state, spent in belief:
                for step, cost, ends_plan, after in moves[state]:
                    if (
                        ends_plan == is_last
                        and spent + cost <= total
                        and space.key(after) in allowed
                    ):
                        outcomes[step].add((after, spent + cost))
            for step, found in outcomes.items():
                if len(found) == 1 and not lists_them:
                    # As many plans go on from any state with the same key, so one stands for all.
                    ((after, spent),) = found
                    found = {(stand_ins.setdefault(space.key(after), after), spent)}
                reached[frozenset(found)] += count
                if lists_them:
                    arrivals[-1][frozenset(found)].append((belief, step))
        ways = reached
    if not lists_them:
        return PlanSet(ways.total(), None)

    tails: list[tuple[Belief, tuple[str, ...]]] = [(end, ()) for end in ways]
    for layer in reversed(arrivals):
        tails = [(before, (step, *tail)) for at, tail in tails for before, step in layer[at]]
    return PlanSet(len(tails), tuple(sorted(tail for _, tail in tails)))
