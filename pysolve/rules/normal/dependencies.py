"""Which predicates depend on which, and which are guessed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pysolve.rules.asp.terms import AtomUse, Signature, opposite
from pysolve.rules.asp.tree import Aggregate, AtomLiteral, Element, Part, Rule, atoms_in
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.times import time_in

Graph = Mapping[Signature, set[Signature]]


def heads_of(rule: Rule) -> list[AtomUse]:
    literals: list[Part | None] = []
    for part in rule.head:
        inside = part.elements if isinstance(part, Aggregate) else [part]
        literals += (each.literal if isinstance(each, Element) else each for each in inside)
    return [each.atom for each in literals if isinstance(each, AtomLiteral) and not each.sign]


def reads_of(rule: Rule) -> list[AtomUse]:
    atoms = list(atoms_in(rule))
    for head in heads_of(rule):
        atoms.remove(head)
    return atoms


def needed_by(parts: Iterable[Part]) -> list[AtomUse]:
    """The atoms that must hold for all these parts to hold."""
    return [part.atom for part in parts if isinstance(part, AtomLiteral) and not part.sign]


def is_choice(rule: Rule) -> bool:
    """Whether its head has braces or alternatives."""
    return len(rule.head) > 1 or any(isinstance(part, Aggregate | Element) for part in rule.head)


def reached(graph: Graph, sources: Iterable[Signature]) -> set[Signature]:
    """The sources, and all that they lead to."""
    waiting = list(sources)
    found = set(waiting)
    for signature in waiting:
        waiting += (new := graph.get(signature, set()) - found)
        found |= new
    return found


def users(rules: Iterable[Rule]) -> Graph:
    """From each predicate to those that are derived from it."""
    graph: dict[Signature, set[Signature]] = defaultdict(set)
    for rule in rules:
        for atom in reads_of(rule):
            graph[atom.signature].update(head.signature for head in heads_of(rule))
    return graph


def guessed(rules: Iterable[Rule], positions: Positions) -> set[Signature]:
    """The heads of choices, and of rules that lie on a cycle through a negation within one time.

    Inertia does not count, though it is often written in those ways.
    """
    found: set[Signature] = set()
    sources: dict[Signature, set[Signature]] = defaultdict(set)
    negations = []
    for rule in rules:
        needed = needed_by(rule.body)
        for head in heads_of(rule):
            now = time_in(head, positions)
            reads = [a for a in reads_of(rule) if time_in(a, positions) in (None, now)]
            sources[head.signature].update(atom.signature for atom in reads)
            if now and head.with_argument(positions[head.signature], now.plus(-1).term) in needed:
                continue
            if is_choice(rule):
                found.add(head.signature)
            negations += [(head.signature, atom.signature) for atom in reads if atom not in needed]
    return found | {head for head, other in negations if head in reached(sources, [other])}


def with_both_signs(rules: Sequence[Rule], sources: Iterable[Signature]) -> set[Signature]:
    """All that depends on the sources, where `p` and `-p` depend on each other."""
    graph = {signature: set(heads) for signature, heads in users(rules).items()}
    for signature in {atom.signature for atom in atoms_in(*rules)}:
        graph.setdefault(signature, set()).add(opposite(signature))
    return reached(graph, sources)
