"""Terms and atoms as they are written in rules, as plain values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from clingo.ast import AST, ASTType

from pysolve.model.terms import split_term

Signature = tuple[str, int]
"""A predicate's name and arity. Under classical negation the name begins with `-`."""

_UNARY = "-", "~", "|"
_BINARY = "^", "?", "&", "+", "-", "*", "/", "\\", "**"
"""Both in the order in which clingo numbers them."""


class Term(NamedTuple):
    kind: Literal["variable", "constant", "function", "operation", "pool", "call", "unknown"]
    text: str
    """In clingo's spelling, in which `t-1` is `(t-1)`."""
    name: str = ""
    """Of a function. That of a tuple is empty."""
    arguments: "tuple[Term, ...]" = ()
    operator: str = ""
    """Of an operation. That of an interval is `..`."""

    def __str__(self) -> str:
        return self.text

    @property
    def number(self) -> int | None:
        """Its value, if it is written as a whole number."""
        return int(self.text) if self.text.removeprefix("-").isdecimal() else None

    def walk(self) -> "Iterator[Term]":
        """The term and every term inside it."""
        waiting = [self]
        while waiting:
            term = waiting.pop()
            waiting += term.arguments
            yield term

    def with_arguments(self, arguments: "Iterable[Term]") -> "Term":
        if self.kind == "operation":
            return operation(self.operator, *arguments)
        if self.kind == "pool":
            choices = tuple(arguments)
            return Term("pool", f"({';'.join(map(str, choices))})", "", choices)
        term = function(self.name, *arguments)
        return term._replace(kind="call", text=f"@{term}") if self.kind == "call" else term

    def replaced(self, replacements: "Mapping[str, Term]") -> "Term":
        """With another term in the place of each one whose text is a key."""
        if self.text in replacements:
            return replacements[self.text]
        if not self.arguments:
            return self
        return self.with_arguments(inner.replaced(replacements) for inner in self.arguments)


class AtomUse(NamedTuple):
    """An atom as it is written in a statement."""

    name: str
    arguments: tuple[Term, ...]

    def __str__(self) -> str:
        return function(self.name, *self.arguments).text

    @property
    def signature(self) -> Signature:
        return self.name, len(self.arguments)

    def with_terms(self, change: Callable[[Term], Term]) -> "AtomUse":
        return AtomUse(self.name, tuple(map(change, self.arguments)))

    def with_argument(self, position: int, term: Term) -> "AtomUse":
        before, after = self.arguments[:position], self.arguments[position + 1 :]
        return AtomUse(self.name, (*before, term, *after))

    def without_argument(self, position: int) -> "AtomUse":
        return AtomUse(self.name, self.arguments[:position] + self.arguments[position + 1 :])


def variable(name: str) -> Term:
    return Term("variable", name)


def constant(value: int | str) -> Term:
    return Term("constant", str(value))


def function(name: str, *arguments: Term) -> Term:
    if not arguments:
        return constant(name or "()")
    comma = "," if not name and len(arguments) == 1 else ""
    return Term("function", f"{name}({','.join(map(str, arguments))}{comma})", name, arguments)


def operation(operator: str, *operands: Term) -> Term:
    if len(operands) == 2:
        text = f"({operands[0]}{operator}{operands[1]})"
    else:
        text = f"|{operands[0]}|" if operator == "|" else f"{operator}{operands[0]}"
    return Term("operation", text, "", operands, operator)


@lru_cache(maxsize=100_000)
def ground_term(text: str) -> Term:
    """The tree of a term that clingo has printed."""
    name, arguments = split_term(text)
    if not arguments:
        return Term("constant", text)
    return Term("function", text, name, tuple(map(ground_term, arguments)))


def read_atoms(node: AST, is_negated: bool = False) -> Iterator[AtomUse]:
    """One use for each alternative of a pool such as `p(1,2;3)`."""
    kind = node.ast_type
    if kind == ASTType.UnaryOperation:
        yield from read_atoms(node.argument, not is_negated)
    elif kind == ASTType.Pool:
        for alternative in node.arguments:
            yield from read_atoms(alternative, is_negated)
    else:
        term = read_term(node)
        name = term.name if term.kind == "function" else term.name or term.text
        yield AtomUse(f"-{name}" if is_negated else name, term.arguments)


_terms: dict[str, Term] = {}
"""By text. Each look into clingo's tree is slow, and the same terms come again and again."""


def read_term(node: AST) -> Term:
    text = str(node)
    if text not in _terms:
        _terms[text] = _new_term(node, text)
    return _terms[text]


def _new_term(node: AST, text: str) -> Term:
    kind = node.ast_type
    if kind == ASTType.Variable:
        return Term("variable", text)
    if kind == ASTType.SymbolicTerm:
        return Term("constant", text)
    if kind == ASTType.Function:
        arguments = tuple(map(read_term, node.arguments))
        if node.external:
            return Term("call", text, node.name, arguments)
        if not arguments:
            return Term("constant", node.name or "()")
        return Term("function", text, node.name, arguments)
    if kind == ASTType.Pool:
        return Term("pool", text, "", tuple(map(read_term, node.arguments)))
    if kind == ASTType.UnaryOperation:
        return Term("operation", text, "", (read_term(node.argument),), _UNARY[node.operator_type])
    if kind in (ASTType.BinaryOperation, ASTType.Interval):
        operator = ".." if kind == ASTType.Interval else _BINARY[node.operator_type]
        return Term("operation", text, "", (read_term(node.left), read_term(node.right)), operator)
    return Term("unknown", text)


def opposite(signature: Signature) -> Signature:
    """`-p` for `p`, and `p` for `-p`."""
    name, arity = signature
    return (name[1:] if name.startswith("-") else f"-{name}"), arity
