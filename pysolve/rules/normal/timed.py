"""The rules of a fixed-horizon program, with its ranges, its guesses and the times of its atoms."""

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, opposite
from pysolve.rules.asp.tree import Comparison, Part, Rule, atoms_in, terms_in, variables_in
from pysolve.rules.normal.dependencies import guessed, heads_of, with_both_signs
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.ranges import find_ranges
from pysolve.rules.normal.rewriting import rules_of
from pysolve.rules.normal.successors import without_successors
from pysolve.rules.normal.times import Time, is_variable, time_in
from pysolve.rules.program import Program


class TimedRules:
    def __init__(self, program: Program, horizon: str, positions: Positions) -> None:
        """`positions` may hold tables such as `shut(3).`, which play does not change."""
        self.program, self.horizon = without_successors(program), horizon
        self.rules = self._read_rules(positions)
        """By statement. Those that are no rules are missing, and so are most facts."""
        rules = [rule for each in self.rules.values() for rule in each]
        self.ranges = find_ranges(rules, horizon)
        self.guessed = guessed(rules, positions)
        growing = {a.signature for r in rules if self.names_horizon(r) for a in heads_of(r)}
        varying = with_both_signs(rules, self.guessed | growing) - self.ranges.keys()
        positions = {opposite(signature): at for signature, at in positions.items()} | positions
        self.positions = {each: at for each, at in positions.items() if each in varying}

    def _read_rules(self, positions: Positions) -> dict[Statement, list[Rule]]:
        program = self.program
        constants = {self.horizon, *program.definitions}
        shared = {a.signature for s in program.active if not s.is_fact for a in s.heads}
        shared |= positions.keys()
        return {
            statement: rules_of(program, statement, [self.horizon])
            for statement in program.active
            if not statement.is_fact
            or any(term.text in constants for term in statement.walk())
            or any({a.signature, opposite(a.signature)} & shared for a in statement.heads)
            if statement.trees is not None
        }

    def time_of(self, atom: AtomUse) -> Time | None:
        return time_in(atom, self.positions)

    def timed_atoms(self, *nodes: Part | Rule) -> list[AtomUse]:
        return [atom for atom in atoms_in(*nodes) if atom.signature in self.positions]

    def offsets(self, base: str, atoms: list[AtomUse]) -> list[tuple[Signature, int]]:
        """The atoms whose time is counted from this base, each with how far."""
        times = ((atom.signature, self.time_of(atom)) for atom in atoms)
        return [(signature, time.offset) for signature, time in times if time and time.base == base]

    def times_in(self, rule: Rule) -> list[str]:
        """The variables that are times, with that of the head first."""
        times = filter(None, map(self.time_of, (*heads_of(rule), *atoms_in(rule))))
        names = [time.base for time in times]
        for part in (part for part in rule.body if isinstance(part, Comparison)):
            names += sorted(variables_in(part)) if self.names_horizon(part) else ()
        return list(dict.fromkeys(filter(is_variable, names)))

    def names_horizon(self, node: Part | Rule) -> bool:
        return any(term.text == self.horizon for term in terms_in(node))

    def grows(self, node: Part | Rule) -> bool:
        """Whether it names the horizon, or a range."""
        return self.names_horizon(node) or any(a.signature in self.ranges for a in atoms_in(node))

    def derives_timed(self, rule: Rule) -> bool:
        return any(atom.signature in self.positions for atom in heads_of(rule))

    def derives_range(self, rule: Rule) -> bool:
        return any(atom.signature in self.ranges for atom in heads_of(rule))
