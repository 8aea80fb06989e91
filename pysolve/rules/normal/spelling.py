"""Spells the times of a fixed-horizon rule in one way: as comparisons with numbers and the horizon.

Under `time(0..n).` the rule `:- time(T), not time(T+1), lost(T).` becomes `:- lost(n), n >= 0.`
"""

from dataclasses import replace

from pysolve.rules.asp.terms import operation
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Comparison,
    Element,
    Part,
    Rule,
    Simple,
    global_variables,
    variables_in,
    with_atoms,
    with_literals,
)
from pysolve.rules.normal.dependencies import heads_of
from pysolve.rules.normal.rewriting import in_order, new_variable, without_equations
from pysolve.rules.normal.timed import TimedRules
from pysolve.rules.normal.times import (
    NUMBER,
    Time,
    as_time,
    gap_under,
    is_variable,
    retimed,
    truth_of,
    without_intervals,
)


def spelled_out(timed: TimedRules, rule: Rule) -> list[Rule]:
    """With intervals for its ranges, and the horizon for any variable that must equal it."""
    rules = (_without_interval_in_head(timed, each) for each in _one_choice_each(timed, rule))
    settled = (_settled(timed, rule) for rule in rules)
    ordered = (each for rule in settled for each in in_order(rule, timed.times_in(rule)))
    return [each for rule in ordered for each in without_truths(rule)]


def _one_choice_each(timed: TimedRules, rule: Rule) -> list[Rule]:
    """`{ go(T) : time(T) }.` as `{ go(T) } :- time(T).` A bound becomes a constraint."""
    if len(rule.head) != 1 or not isinstance(choice := rule.head[0], Aggregate) or choice.function:
        return [rule]
    outer = global_variables(rule)
    if variables_in(*choice.elements) & variables_in(*rule.body) - outer:
        return [rule]  # Two local variables of one name would become one.
    times = [timed.time_of(atom) for atom in heads_of(rule)]
    is_for_all_times = any(time and time.base in variables_in(choice) - outer for time in times)
    if choice.bounds and not is_for_all_times:
        return [rule]
    rules = [
        Rule((Aggregate("", (Element(None, each.literal),)),), (*rule.body, *each.condition))
        for each in choice.elements
    ]
    bound = Rule((), (*rule.body, replace(choice, sign="not ")))
    return [*rules, bound] if choice.bounds else rules


def _without_interval_in_head(timed: TimedRules, rule: Rule) -> Rule:
    """`{ go(1..n) }.` as `{ go(T) } :- T = 1..n.`"""
    match rule.head:
        case (AtomLiteral(),) | (Aggregate("", (Element(condition=()),), ()),):
            for atom in (atom for atom in heads_of(rule) if atom.signature in timed.positions):
                position, now = timed.positions[atom.signature], new_variable("Time")
                if atom.arguments[position].operator == "..":
                    change = {atom: atom.with_argument(position, now)}.__getitem__
                    interval = Comparison(now, "=", atom.arguments[position])
                    return Rule((with_atoms(rule.head[0], change),), (*rule.body, interval))
    return rule


def _settled(timed: TimedRules, rule: Rule) -> Rule:
    rule = with_literals(rule, lambda literal, _: _as_interval(timed, literal))
    rule = without_equations(rule, [timed.horizon, *timed.times_in(rule)])
    for name in timed.times_in(rule):
        body = tuple(_beyond_range(timed, part, name, rule) for part in rule.body)
        rule = replace(rule, body=body)
        limits = [each for part in body for each in without_intervals(part, [name])]
        for base in (timed.horizon, NUMBER):
            least, most = gap_under(limits, name, base)
            if least == most:
                rule = retimed(rule, {name: Time(base, int(most))})
                break
    return rule


def _as_interval(timed: TimedRules, part: Simple) -> Simple:
    if not (isinstance(part, AtomLiteral) and part.atom.signature in timed.ranges):
        return part
    (time,), (first, last, *_) = part.atom.arguments, timed.ranges[part.atom.signature]
    if time.text == "_":
        return Comparison(first.term, "<=", last.term, part.sign)
    if first == last:
        return Comparison(time, "=", last.term, part.sign)
    return part if part.sign else Comparison(time, "=", operation("..", first.term, last.term))


def _beyond_range(timed: TimedRules, part: Part, name: str, rule: Rule) -> Part:
    """`not time(T+1)` as `T+1 > n`, or as `T+1 < 0`, where the rule rules out the other."""
    if not (isinstance(part, AtomLiteral) and part.atom.signature in timed.ranges):
        return part
    time, (first, last, *_) = as_time(part.atom.arguments[0]), timed.ranges[part.atom.signature]
    if part.sign != "not " or not time or time.base != name:
        return part
    limits = [each for other in rule.body for each in without_intervals(other, [name])]
    if gap_under(limits, name, first.base).least + time.offset >= first.offset:
        return Comparison(time.term, ">", last.term)
    if gap_under(limits, name, last.base).most + time.offset <= last.offset:
        return Comparison(time.term, "<", first.term)
    return part


def without_truths(rule: Rule) -> list[Rule]:
    """Without comparisons such as `n <= n`. If one is false, nothing remains of the rule."""
    body: list[Part] = []
    for part in rule.body:
        left = as_time(part.left) if isinstance(part, Comparison) else None
        names = [left.base] if left and not is_variable(left.base) else []
        for each in without_intervals(part, names):
            if (truth := truth_of(each)) is False:
                return []
            body += [each] if truth is None else []
    return [Rule(rule.head, tuple(body))]
