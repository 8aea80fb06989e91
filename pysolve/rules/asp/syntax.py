"""What each statement of a program derives and reads, from clingo's own syntax tree.

Only the kinds of node named here are understood. Any other is recorded in `Statement.unknown`,
so that nothing is ever proved about a statement that was not read in full.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import zip_longest

from clingo import MessageCode, ast
from clingo.ast import AST, AggregateFunction, ASTType, ComparisonOperator

from pysolve.rules.asp.screening import objection_to
from pysolve.rules.asp.solver import ClingoError
from pysolve.rules.asp.terms import AtomUse, Signature, Term, read_atoms, read_term
from pysolve.rules.asp.tree import Rule, read_rules

_KINDS = {
    ASTType.Rule: "rule",
    ASTType.External: "external",
    ASTType.Edge: "edge",
    ASTType.Program: "program",
    ASTType.Definition: "const",
    ASTType.Defined: "defined",
    ASTType.Script: "script",
    ASTType.Minimize: "minimize",
    ASTType.ShowSignature: "show",
    ASTType.ShowTerm: "show",
    ASTType.ProjectAtom: "advice",
    ASTType.ProjectSignature: "advice",
    ASTType.Heuristic: "advice",
    ASTType.TheoryDefinition: "theory",
}
_EQUALITIES = ComparisonOperator.Equal, ComparisonOperator.NotEqual


class Statement:
    def __init__(self, node: AST, part: str, parameters: tuple[str, ...]) -> None:
        self.kind = _KINDS.get(node.ast_type, "unknown")
        self.text = str(node)
        """As clingo prints it: on one line, without comments."""
        self.part, self.parameters = part, parameters
        self.heading = f"#program {part}({','.join(parameters)})."
        begin, end = node.location
        self.begin, self.end = (begin.line, begin.column), (end.line, end.column)
        """A line and a byte column, both from 1."""
        self.heads: list[AtomUse] = []
        self.reads: list[AtomUse] = []
        self.conditions: list[AtomUse] = []
        """The reads that stand after a colon."""
        self.shown: list[AtomUse] = []
        """The term of `#show term : body.`, if it has the form of an atom."""
        self.shown_predicate: Signature | None = None
        """That of `#show name/arity.` The name is empty in a bare `#show.`"""
        self.equated: list[tuple[Term, ...]] = []
        """Groups of terms that are only tested for being equal to each other."""
        self.ordered: list[Term] = []
        """Terms whose size or order matters: weights, bounds, and the sides of `<`."""
        self.unknown: str | None = None
        """A construct in it that is not understood, in words."""
        self.has_body = False
        self.has_plain_head = False
        """Whether its head is one literal, without braces, alternatives or a condition."""
        self.is_bounded = False
        """Whether its head has a bound, as `1 { ... }` has."""
        self.picks_one_at_most = False
        """Whether its head is `{ ... } 1` or `{ ... } = 1`."""
        self.origin = self
        """The statement that the user wrote, if this one was made from it."""
        self.is_added = False
        """Whether the driver added it, so that it stands in no file."""
        self.node = node
        self._read_statement(node)

    @cached_property
    def trees(self) -> list[Rule] | None:
        """Its whole structure, as one rule for each choice in its pools; None if it is no rule."""
        return read_rules(self.node)

    @property
    def atoms(self) -> list[AtomUse]:
        return self.heads + self.reads

    @property
    def other_terms(self) -> list[Term]:
        """The terms that are not arguments of atoms."""
        return [*self.ordered, *(term for group in self.equated for term in group)]

    def walk(self) -> Iterator[Term]:
        """Every term in it, at any depth."""
        arguments = [term for atom in self.atoms for term in atom.arguments]
        return (inner for term in arguments + self.other_terms for inner in term.walk())

    def derives(self, signature: Signature) -> bool:
        return any(atom.signature == signature for atom in self.heads)

    def uses(self, signature: Signature) -> bool:
        return any(atom.signature == signature for atom in self.reads)

    @property
    def is_in_loop(self) -> bool:
        """Whether its part is one that the horizon loop grounds."""
        return (self.part, len(self.parameters)) in (("base", 0), ("step", 1), ("check", 1))

    @property
    def is_fact(self) -> bool:
        return (
            self.kind == "rule" and self.has_plain_head and bool(self.heads) and not self.has_body
        )

    @property
    def is_constraint(self) -> bool:
        return self.kind == "rule" and not self.heads

    def _read_statement(self, node: AST) -> None:
        if self.kind == "rule":
            head = node.head
            self.has_plain_head = head.ast_type == ASTType.Literal
            self._read(head, self.heads)
        elif self.kind == "external":
            self.heads += read_atoms(node.atom.symbol)
            self.ordered.append(read_term(node.external_type))
        elif self.kind == "defined":
            name = node.name if node.positive else f"-{node.name}"
            self.heads.append(AtomUse(name, (Term("variable", "_"),) * node.arity))
        elif self.kind == "const":
            self.equated.append((Term("constant", node.name), read_term(node.value)))
        elif self.kind == "minimize":
            self.ordered += map(read_term, [node.weight, node.priority, *node.terms])
        elif self.kind == "edge":
            self.equated.append((read_term(node.node_u), read_term(node.node_v)))
        elif self.kind == "show" and node.ast_type == ASTType.ShowTerm:
            self.shown += read_atoms(node.term)
        elif self.kind == "show":
            self.shown_predicate = node.name if node.positive else f"-{node.name}", node.arity
        elif self.kind == "unknown":
            self.unknown = f"a {node.ast_type.name} statement"
        for literal in getattr(node, "body", ()):
            self.has_body = True
            self._read(literal, self.reads)

    def _read(self, node: AST, atoms: list[AtomUse]) -> None:
        """Read a part of a head or a body, whose own atoms go to `atoms`."""
        kind = node.ast_type
        if kind == ASTType.Literal:
            # A negated head, as in `not p :- q.`, derives nothing.
            is_derived = atoms is self.heads and node.sign == ast.Sign.NoSign
            self._read(node.atom, self.heads if is_derived else self.reads)
        elif kind == ASTType.SymbolicAtom:
            atoms += read_atoms(node.symbol)
        elif kind == ASTType.Comparison:
            self._read_comparison(node)
        elif kind == ASTType.ConditionalLiteral:
            self._read(node.literal, atoms)
            self._read_condition(node)
        elif kind == ASTType.Disjunction:
            self._read_all(node.elements, atoms)
        elif kind in (ASTType.Aggregate, ASTType.BodyAggregate, ASTType.HeadAggregate):
            self._read_aggregate(node, atoms)
        elif kind == ASTType.BodyAggregateElement:
            self._read_condition(node)
        elif kind == ASTType.HeadAggregateElement:
            self._read(node.condition, atoms)
        elif kind != ASTType.BooleanConstant:
            self.unknown = "a theory atom" if kind == ASTType.TheoryAtom else f"a {kind.name}"

    def _read_all(self, nodes: Iterable[AST], atoms: list[AtomUse]) -> None:
        for node in nodes:
            self._read(node, atoms)

    def _read_condition(self, element: AST) -> None:
        first = len(self.reads)
        self._read_all(element.condition, self.reads)
        self.conditions += self.reads[first:]

    def _read_comparison(self, node: AST) -> None:
        left = read_term(node.term)
        for guard in node.guards:
            right = read_term(guard.term)
            if ComparisonOperator(guard.comparison) in _EQUALITIES:
                self.equated.append((left, right))
            else:
                self.ordered += left, right
            left = right

    def _read_aggregate(self, node: AST, atoms: list[AtomUse]) -> None:
        elements = list(node.elements)
        self._read_all(elements, atoms)
        # A left guard stands before the braces, so an upper bound there reads `1 >= { ... }`.
        guards = [
            (node.left_guard, ComparisonOperator.GreaterEqual),
            (node.right_guard, ComparisonOperator.LessEqual),
        ]
        for guard, at_most in guards:
            if guard is None:
                continue
            self.ordered.append(bound := read_term(guard.term))
            self.is_bounded |= atoms is self.heads
            is_upper = ComparisonOperator(guard.comparison) in (at_most, ComparisonOperator.Equal)
            if atoms is self.heads and node.ast_type == ASTType.Aggregate:
                self.picks_one_at_most |= is_upper and bound.text == "1"
        if node.ast_type == ASTType.Aggregate:
            return
        # Equal tuples count once, and the first term of each is its weight.
        tuples = [list(map(read_term, element.terms)) for element in elements]
        self.equated += (tuple(filter(None, column)) for column in zip_longest(*tuples))
        if AggregateFunction(node.function) != AggregateFunction.Count:
            self.ordered += (terms[0] for terms in tuples if terms)


def parse(text: str, first_line: int = 1) -> list[Statement]:
    """The statements of a text that begins at `first_line` of a longer one."""
    nodes: list[AST] = []
    errors: list[str] = []

    def hear(code: MessageCode, message: str) -> None:
        errors.append(message)

    text = "\n" * (first_line - 1) + text
    if objection := objection_to(text):
        raise ClingoError(objection)
    try:
        ast.parse_string(text, nodes.append, logger=hear)
    except RuntimeError as error:
        raise ClingoError(errors[0] if errors else str(error)) from None

    statements = []
    part: str = "base"
    parameters: tuple[str, ...] = ()
    for node in nodes[1:]:  # The first is an implicit `#program base.`
        kind = node.ast_type
        if kind == ASTType.Program:
            part, parameters = node.name, tuple(name.name for name in node.parameters)
        if kind != ASTType.Comment:
            statements.append(Statement(node, part, parameters))
    return statements
