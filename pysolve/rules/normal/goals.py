"""Whether a fixed-horizon program has a goal, and from which horizon on that is in force.

Under `time(1..n).` the goal `:- time(T), T = n, not at(4,T).` grounds to nothing when n is 0. So
does `:- at(P,n), P != 4.` if play starts at the time 1. The answer set that is left is no plan.
"""

from collections.abc import Iterator
from math import inf

from pysolve.rules.asp.terms import Signature
from pysolve.rules.asp.tree import Rule, atoms_in, children, global_variables
from pysolve.rules.normal.dependencies import heads_of, needed_by, reads_of
from pysolve.rules.normal.spelling import spelled_out
from pysolve.rules.normal.timed import TimedRules
from pysolve.rules.normal.times import (
    NUMBER,
    gap_in,
    gap_under,
    relation_to,
    without_intervals,
)


class Goals:
    def __init__(self, timed: TimedRules) -> None:
        self._timed = timed
        self._written = {
            spelled: rule
            for rules in timed.rules.values()
            for rule in rules
            if not timed.derives_range(rule)
            for spelled in spelled_out(timed, rule)
        }
        """Each rule that was spelled out, with the one that it came from."""
        self._rules = list(self._written)
        self._given = timed.offsets(NUMBER, [a for rule in self._rules for a in heads_of(rule)])
        """The atoms that are derived for one time, as those of the start are."""
        numbered = self._given or timed.offsets(NUMBER, [*atoms_in(*self._rules)])
        self._start = min((time for _, time in numbered if self._given or time <= 1), default=0)
        self._actions = timed.guessed - {signature for signature, _ in numbered}

    def are_stated(self) -> bool:
        """Whether some rule says more than how one time follows from another."""
        return (
            any(time > self._start for _, time in self._given)
            or any(map(self._is_about_the_end, self._rules))
            or any(map(self._is_about_all_of_play, self._rules))
        )

    def least_horizon(self) -> int:
        ends = {rule: end for rule in self._rules if (end := self._end_of(rule)) > -inf}
        latest = max([-1, *ends.values()])
        goals = [rule for rule in ends if ends[rule] == latest]
        # `:- go(_,n).` forbids a last move. It is the goal only if nothing else is.
        others = [rule for rule in goals if not self._needs_a_guess(rule)]
        if others or any(self._is_about_all_of_play(r) for r in self._rules if r not in ends):
            goals = others
        least = [each for rule in goals for each in self._horizons_needed(rule)]
        if not goals:
            least += (each for rule in self._rules for each in self._horizons_with_times(rule))
        return int(max([0, *least, *self._horizons_that_stop()]))

    def _end_of(self, rule: Rule) -> float:
        """The latest time that it names by the horizon, less the horizon."""
        uses = self._timed.offsets(self._timed.horizon, [*atoms_in(rule)])
        return max((offset for _, offset in uses), default=-inf)

    def _is_about_the_end(self, rule: Rule) -> bool:
        """Whether it makes more use of the horizon than to say that a time is not beyond it."""
        timed, names = self._timed, self._timed.times_in(rule)
        for part in (
            *rule.head,
            *(p for each in rule.body for p in without_intervals(each, names)),
        ):
            gaps = filter(None, (gap_in(part, name, timed.horizon) for name in names))
            if timed.grows(part) and not any(gap.least == -inf for gap in gaps):
                return True
        return False

    def _is_about_all_of_play(self, rule: Rule) -> bool:
        """As `won :- at(4,T).` and `:- not at(4,_).` are."""
        times = list(map(self._timed.time_of, self._timed.timed_atoms(rule)))
        if self._timed.derives_timed(rule) or not times:
            return False
        is_for_each_time = all(time and time.base in global_variables(rule) for time in times)
        return bool(heads_of(rule)) or not is_for_each_time

    def _needs_a_guess(self, rule: Rule) -> bool:
        return any(atom.signature in self._actions for atom in needed_by(rule.body))

    def _horizons_needed(self, rule: Rule) -> Iterator[float]:
        """For each thing that a goal needs, the least horizon at which it exists.

        What begins later than the first move is a condition, as in `:- lit(n), n > 5.`
        """
        timed, first_move = self._timed, self._start + 1
        needed = needed_by(self._written[rule].body)
        ranges = [timed.ranges[a.signature] for a in needed if a.signature in timed.ranges]
        horizons = [gap_under(rule.body, timed.horizon, NUMBER).least]
        horizons += (each.filled_from for each in ranges)
        horizons.append(self._start - self._end_of(rule))
        yield from (each for each in horizons if each + self._end_of(rule) <= first_move)
        for signature, offset in timed.offsets(timed.horizon, needed_by(rule.body)):
            if (first := self._first_time(signature, ())) <= first_move:
                yield first - offset

    def _horizons_with_times(self, rule: Rule) -> Iterator[int]:
        """A rule may find the end in its own way, as `N = #max { T : time(T) }` does."""
        timed = self._timed
        has_own_way = any(timed.grows(part) for part in rule.body if children(part))
        if has_own_way or (self._is_about_the_end(rule) and not timed.derives_timed(rule)):
            used = {atom.signature for atom in atoms_in(self._written[rule])} & timed.ranges.keys()
            horizons = (timed.ranges[signature].filled_from for signature in used)
            yield from (each for each in horizons if each <= self._start + 1)

    def _first_time(self, signature: Signature, users: tuple[Signature, ...]) -> float:
        """The first that a predicate speaks of. For a state or an effect, that is the start."""
        first = inf
        for rule in self._rules:
            for head in (atom for atom in heads_of(rule) if atom.signature == signature):
                time, read = self._timed.time_of(head), {a.signature for a in reads_of(rule)}
                is_lasting = signature in read and signature not in self._timed.guessed
                if not time or is_lasting or signature in users or self._needs_a_guess(rule):
                    return self._start
                limits = [p for each in rule.body for p in without_intervals(each, [time.base])]
                least = 0 if time.base == NUMBER else gap_under(limits, time.base, NUMBER).least
                needed = {each for each, _ in self._timed.offsets(time.base, needed_by(rule.body))}
                sources = (self._first_time(each, (*users, signature)) for each in needed)
                first = min(first, max([self._start, least + time.offset, *sources]))
        return first

    def _horizons_that_stop(self) -> Iterator[int]:
        """`on(T+1) :- on(T), T != n.` would be grounded for ever if it began after the horizon."""
        for rule in self._rules:
            for name in self._timed.times_in(rule):
                relations = (relation_to(part, name, self._timed.horizon) for part in rule.body)
                stops = [offset for kind, offset in filter(None, relations) if kind == "!="]
                limits = [p for each in rule.body for p in without_intervals(each, [name])]
                if stops and gap_under(limits, name, self._timed.horizon).most == inf:
                    for signature, offset in self._timed.offsets(name, needed_by(rule.body)):
                        starts = [time for each, time in self._given if each == signature]
                        yield min(starts, default=self._start) - offset - max(stops)
