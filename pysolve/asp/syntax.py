"""What each statement of a program defines and reads, from clingo's own parser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clingo import MessageCode, ast
from clingo.ast import AST, ASTType

from pysolve.asp.solver import ClingoError
from pysolve.model.terms import STRING, split_term

Signature = tuple[str, int]
Position = tuple[int, int]
"""A line and a byte column, both from 1."""

_KINDS = {
    ASTType.Rule: "rule",
    ASTType.External: "external",
    ASTType.Program: "program",
    ASTType.Definition: "const",
    ASTType.Defined: "defined",
    ASTType.Script: "script",
    ASTType.Edge: "edge",
    ASTType.Minimize: "minimize",
    ASTType.ShowSignature: "show",
    ASTType.ShowTerm: "show",
    ASTType.ProjectAtom: "advice",
    ASTType.ProjectSignature: "advice",
    ASTType.Heuristic: "advice",
    ASTType.TheoryDefinition: "theory",
}
_CONTAINERS = {
    ASTType.Literal,
    ASTType.ConditionalLiteral,
    ASTType.Aggregate,
    ASTType.BodyAggregate,
    ASTType.BodyAggregateElement,
}
_POOL_MARKS = re.compile(rf"{STRING}|[();]")


class AtomUse(NamedTuple):
    """An atom as written, with its arguments in clingo's spelling: `t-1` is `(t-1)`."""

    name: str
    arguments: tuple[str, ...]

    @property
    def signature(self) -> Signature:
        return self.name, len(self.arguments)


class Statement(NamedTuple):
    kind: str
    text: str
    """The statement as clingo prints it: one line, no comments."""
    part: str
    parameters: tuple[str, ...]
    """Of the program part: `("t",)` for `step(t)`."""
    begin: Position
    end: Position
    heads: tuple[AtomUse, ...]
    reads: tuple[AtomUse, ...]
    comparisons: tuple[str, ...]
    has_body: bool

    def derives(self, signature: Signature) -> bool:
        return any(atom.signature == signature for atom in self.heads)

    def uses(self, signature: Signature) -> bool:
        return any(atom.signature == signature for atom in self.reads)

    @property
    def is_in_loop(self) -> bool:
        """Whether its part is one that the horizon loop grounds."""
        return (self.part, len(self.parameters)) in (("base", 0), ("step", 1), ("check", 1))

    @property
    def is_constraint(self) -> bool:
        return self.kind == "rule" and not self.heads


def parse(text: str, first_line: int = 1) -> list[Statement]:
    """The statements of a text that begins at `first_line` of a longer one."""
    nodes: list[AST] = []
    errors: list[str] = []

    def hear(code: MessageCode, message: str) -> None:
        errors.append(message)

    try:
        ast.parse_string("\n" * (first_line - 1) + text, nodes.append, logger=hear)
    except RuntimeError as error:
        raise ClingoError(errors[0] if errors else str(error)) from None

    statements = []
    part: str = "base"
    parameters: tuple[str, ...] = ()
    for node in nodes[1:]:  # The first is an implicit `#program base.`
        kind = _KINDS.get(node.ast_type)
        if kind == "program":
            part, parameters = node.name, tuple(name.name for name in node.parameters)
        if kind:
            statements.append(_Reader().statement(node, kind, part, parameters))
    return statements


class _Reader:
    def __init__(self) -> None:
        self.heads: list[AtomUse] = []
        self.reads: list[AtomUse] = []
        self.comparisons: list[str] = []
        self.has_theory = False

    def statement(self, node: AST, kind: str, part: str, parameters: tuple[str, ...]) -> Statement:
        if kind == "rule":
            self.head(node.head)
        elif kind == "external":
            self.heads += _atoms(node.atom)
        elif kind == "defined":
            self.heads.append(AtomUse("-" * (not node.positive) + node.name, ("_",) * node.arity))
        body = list(node.body) if "body" in node.child_keys else []
        for literal in body:
            self.read(literal)
        begin, end = node.location
        return Statement(
            "theory" if self.has_theory else kind,
            str(node),
            part,
            parameters,
            (begin.line, begin.column),
            (end.line, end.column),
            tuple(self.heads),
            tuple(self.reads),
            tuple(self.comparisons),
            bool(body),
        )

    def head(self, node: AST) -> None:
        kind = node.ast_type
        if kind == ASTType.Literal:
            atom = node.atom
            if node.sign == ast.Sign.NoSign and atom.ast_type == ASTType.SymbolicAtom:
                self.heads += _atoms(atom)
            else:
                self.read(atom)
        elif kind == ASTType.ConditionalLiteral:
            self.head(node.literal)
            for literal in node.condition:
                self.read(literal)
        elif kind == ASTType.HeadAggregateElement:
            self.head(node.condition)
        elif kind == ASTType.TheoryAtom:
            self.has_theory = True
        else:
            for element in node.elements:
                self.head(element)

    def read(self, node: AST) -> None:
        kind = node.ast_type
        if kind == ASTType.Literal:
            self.read(node.atom)
        elif kind == ASTType.SymbolicAtom:
            self.reads += _atoms(node)
        elif kind == ASTType.Comparison:
            self.comparisons.append(str(node))
        elif kind == ASTType.TheoryAtom:
            self.has_theory = True
        elif kind in _CONTAINERS:
            for key in {"literal", "condition", "elements"}.intersection(node.child_keys):
                child = getattr(node, key)
                for item in [child] if isinstance(child, AST) else child:
                    self.read(item)


def _atoms(atom: AST) -> Iterator[AtomUse]:
    """One use for each alternative of a pool such as `p(1,2;3)`."""
    text = str(atom)
    name, bracket, rest = text.partition("(")
    if not bracket:
        yield AtomUse(name, ())
        return
    depth, begin = 1, 0
    for mark in _POOL_MARKS.finditer(rest):
        if mark[0] in ";)" and depth == 1:
            yield AtomUse(name, tuple(split_term(f"({rest[begin : mark.start()]})")[1]))
            begin = mark.end()
        depth += (mark[0] == "(") - (mark[0] == ")")
