"""All optimal plans, given the states that each step of one can reach."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence

from pysolve.engines.successors import Key, State, Successors
from pysolve.model.request import PlanSet

Belief = frozenset[tuple[State, int]]
"""Where the same actions may have led, each with the cost so far."""


def collect_plans(
    space: Successors, useful: Sequence[Container[Hashable]], total: int, key: Key = tuple
) -> PlanSet:
    """The plans of cost `total` whose state after step i has its key in `useful[i]`."""
    start: Belief = frozenset((state, 0) for final, state in space.starts or () if not final)
    ways = Counter({start: 1})
    sources: list[dict[Belief, list[tuple[Belief, str]]]] = []
    for step, allowed in enumerate(useful[1:], 1):
        is_last = step == len(useful) - 1
        states = list({state for belief in ways for state, _ in belief})
        moves = dict(zip(states, space.each(states), strict=True))
        reached: Counter[Belief] = Counter()
        sources.append(defaultdict(list))
        for belief, count in ways.items():
            by_action: dict[str, set[tuple[State, int]]] = defaultdict(set)
            for state, spent in belief:
                for action, cost, final, after in moves[state]:
                    if final == is_last and spent + cost <= total and key(after) in allowed:
                        by_action[action].add((after, spent + cost))
            for action, outcomes in by_action.items():
                reached[frozenset(outcomes)] += count
                sources[-1][frozenset(outcomes)].append((belief, action))
        ways = reached
    listed = (
        tuple(sorted(_spell_out(list(ways), sources))) if space.task.request.all_plans else None
    )
    return PlanSet(ways.total(), listed)


def _spell_out(
    ends: list[Belief], sources: list[dict[Belief, list[tuple[Belief, str]]]]
) -> Iterator[tuple[str, ...]]:
    tails: list[tuple[Belief, tuple[str, ...]]] = [(end, ()) for end in ends]
    for layer in reversed(sources):
        tails = [(before, (action, *tail)) for at, tail in tails for before, action in layer[at]]
    return (tail for _, tail in tails)
