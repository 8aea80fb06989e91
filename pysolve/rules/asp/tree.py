"""A rule as a tree of plain values, which can be changed and printed again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from clingo.ast import AST, ASTType

from pysolve.rules.asp.terms import AtomUse, Term, constant, read_atoms, read_term

_SIGNS = "", "not ", "not not "
_RELATIONS = ">", "<", "<=", ">=", "!=", "="
_FUNCTIONS = "#count", "#sum", "#sum+", "#min", "#max"
"""All three in the order in which clingo numbers them."""

MIRRORED = {">": "<", "<": ">", "<=": ">=", ">=": "<=", "!=": "!=", "=": "="}
"""The same relation, with its sides swapped."""


@dataclass(frozen=True)
class AtomLiteral:
    atom: AtomUse
    sign: str = ""

    def __str__(self) -> str:
        return f"{self.sign}{self.atom}"


@dataclass(frozen=True)
class Comparison:
    left: Term
    relation: str
    right: Term
    sign: str = ""

    def __str__(self) -> str:
        return f"{self.sign}{self.left} {self.relation} {self.right}"

    def mirrored(self) -> "Comparison":
        return Comparison(self.right, MIRRORED[self.relation], self.left, self.sign)


Simple = AtomLiteral | Comparison


@dataclass(frozen=True)
class Element:
    """`terms : literal : condition`, of which an aggregate or a conditional literal has some."""

    terms: tuple[Term, ...] | None
    literal: Simple | None
    condition: tuple[Simple, ...] = ()

    def __str__(self) -> str:
        parts = [] if self.terms is None else [",".join(map(str, self.terms))]
        parts += [str(self.literal)] if self.literal else []
        parts += [", ".join(map(str, self.condition))] if self.condition else []
        return " : ".join(parts) or ":"


@dataclass(frozen=True)
class Aggregate:
    function: str
    """Empty for bare braces."""
    elements: tuple[Element, ...]
    bounds: tuple[tuple[str, Term], ...] = ()
    """Each is a relation and a term, as they would stand to the right of the braces."""
    sign: str = ""

    def __str__(self) -> str:
        right = [f" {relation} {term}" for relation, term in self.bounds[-1:]]
        left = [f"{term} {MIRRORED[relation]} " for relation, term in self.bounds[:-1]]
        elements = "; ".join(map(str, self.elements))
        return "".join([self.sign, *left, f"{self.function} {{ {elements} }}", *right])


@dataclass(frozen=True)
class Directive:
    """What stands for the head in `#show term : body.` and in `:~ body. [weight@level, ...]`."""

    word: str
    terms: tuple[Term, ...]


Part = AtomLiteral | Comparison | Element | Aggregate | Directive


@dataclass(frozen=True)
class Rule:
    head: tuple[Part, ...]
    """Several parts are alternatives. A constraint has none."""
    body: tuple[Part, ...] = ()

    def __str__(self) -> str:
        body = "; ".join(map(str, self.body)) or "#true"
        match self.head:
            case (Directive("#show", (term,)),):
                return f"#show {term} : {body}."
            case (Directive(_, (weight, level, *terms)),):
                return f":~ {body}. [{','.join([f'{weight}@{level}', *map(str, terms)])}]"
        head = "; ".join(map(str, self.head))
        return f"{head} :- {body}." if self.body or not head else f"{head}."


Node = TypeVar("Node", bound=Part | Rule)


def children(node: Part | Rule) -> tuple[Part, ...]:
    match node:
        case Rule(head, body):
            return *head, *body
        case Aggregate(_, elements):
            return elements
        case Element(_, literal, condition):
            return (literal, *condition) if literal else condition
    return ()


def atoms_in(*nodes: Part | Rule) -> Iterator[AtomUse]:
    for node in nodes:
        yield from [node.atom] if isinstance(node, AtomLiteral) else atoms_in(*children(node))


def own_terms(node: Part | Rule) -> tuple[Term, ...]:
    """Those that are not in one of its `children`."""
    match node:
        case AtomLiteral(atom):
            return atom.arguments
        case Comparison(left, _, right):
            return left, right
        case Aggregate(bounds=bounds):
            return tuple(term for _, term in bounds)
        case Element(terms) | Directive(_, terms):
            return terms or ()
    return ()


def terms_in(*nodes: Part | Rule) -> Iterator[Term]:
    """At any depth."""
    for node in nodes:
        yield from (inner for term in own_terms(node) for inner in term.walk())
        yield from terms_in(*children(node))


def variables_in(*nodes: Part | Rule) -> set[str]:
    return {term.text for term in terms_in(*nodes) if term.kind == "variable"} - {"_"}


def global_variables(rule: Rule) -> set[str]:
    """Those that stand somewhere outside of all braces and conditions."""
    outer = (
        term for part in children(rule) if not isinstance(part, Element) for term in own_terms(part)
    )
    return {t.text for term in outer for t in term.walk() if t.kind == "variable"} - {"_"}


def changed(
    node: Node, term: Callable[[Term], Term], atom: Callable[[AtomUse], AtomUse] | None = None
) -> Node:
    """With each outermost term changed. If `atom` is given, it changes the atoms instead."""

    def each(parts: Iterable[Part]) -> tuple[Part, ...]:
        return tuple(changed(part, term, atom) for part in parts)

    fields: dict[str, object]
    match node:
        case Rule(head, body):
            fields = {"head": each(head), "body": each(body)}
        case AtomLiteral(use):
            fields = {"atom": atom(use) if atom else use.with_terms(term)}
        case Comparison(left, _, right):
            fields = {"left": term(left), "right": term(right)}
        case Aggregate(_, elements, bounds):
            fields = {"elements": each(elements), "bounds": tuple((r, term(t)) for r, t in bounds)}
        case Element(terms, literal, condition):
            fields = {
                "terms": terms and tuple(map(term, terms)),
                "literal": literal and changed(literal, term, atom),
                "condition": each(condition),
            }
        case Directive(_, terms):
            fields = {"terms": tuple(map(term, terms))}
    return replace(node, **fields)  # type: ignore[arg-type]


def substituted(node: Node, replacements: Mapping[str, Term]) -> Node:
    return changed(node, lambda term: term.replaced(replacements))


def with_atoms(node: Node, change: Callable[[AtomUse], AtomUse]) -> Node:
    return changed(node, lambda term: term, change)


def with_elements(part: Part, change: Callable[[Element], Element]) -> Part:
    """With each element of an aggregate changed, or a conditional literal itself."""
    if isinstance(part, Aggregate):
        return replace(part, elements=tuple(map(change, part.elements)))
    return change(part) if isinstance(part, Element) else part


def with_literals(rule: Rule, change: Callable[[Simple, tuple[Part, ...]], Simple]) -> Rule:
    """`change` also gets what holds where the literal stands: the body, and its own condition."""

    def in_element(element: Element) -> Element:
        context = (*rule.body, *element.condition)
        literal = element.literal and change(element.literal, context)
        return Element(
            element.terms, literal, tuple(change(each, context) for each in element.condition)
        )

    def in_part(part: Part) -> Part:
        return (
            change(part, rule.body)
            if isinstance(part, AtomLiteral | Comparison)
            else with_elements(part, in_element)
        )

    return Rule(tuple(map(in_part, rule.head)), tuple(map(in_part, rule.body)))


class _Unreadable(Exception):
    pass


def read_rules(node: AST) -> list[Rule] | None:
    """A rule for each choice in the statement's pools. None if it is of another kind."""
    try:
        return [Rule(_head(each), _conjunction(each.body)) for each in _without_pools(node)]
    except _Unreadable:
        return None


def _without_pools(node: AST) -> list[AST]:
    if node.ast_type not in (ASTType.Rule, ASTType.ShowTerm, ASTType.Minimize):
        raise _Unreadable
    return node.unpool()


def _head(node: AST) -> tuple[Part, ...]:
    if node.ast_type == ASTType.ShowTerm:
        return (Directive("#show", (read_term(node.term),)),)
    if node.ast_type == ASTType.Minimize:
        return (Directive(":~", tuple(map(read_term, [node.weight, node.priority, *node.terms]))),)
    head = node.head
    if head.ast_type == ASTType.Disjunction:
        return tuple(
            _element(each) if each.condition else _simple(each.literal) for each in head.elements
        )
    if head.ast_type != ASTType.Literal:
        return (_aggregate(head, ""),)
    return () if str(head) == "#false" else (_simple(head),)


def _conjunction(nodes: Iterable[AST]) -> tuple[Part, ...]:
    parts: list[Part] = []
    for node in nodes:
        if node.ast_type == ASTType.ConditionalLiteral:
            parts.append(_element(node))
        elif node.atom.ast_type in (ASTType.Aggregate, ASTType.BodyAggregate):
            parts.append(_aggregate(node.atom, _SIGNS[node.sign]))
        else:
            parts += _simple_literals(node)
    return tuple(parts)


def _simple(node: AST) -> Simple:
    literal, *others = _simple_literals(node)
    if others:
        raise _Unreadable
    return literal


def _simple_literals(node: AST) -> list[Simple]:
    """A chain such as `0 < X < 5` is two comparisons."""
    atom, sign = node.atom, _SIGNS[node.sign]
    if atom.ast_type == ASTType.SymbolicAtom:
        return [AtomLiteral(use, sign) for use in read_atoms(atom.symbol)]
    if atom.ast_type == ASTType.BooleanConstant:
        return [Comparison(constant(0), "=" if atom.value else "!=", constant(0), sign)]
    if atom.ast_type != ASTType.Comparison:
        raise _Unreadable
    sides = [read_term(atom.term), *(read_term(guard.term) for guard in atom.guards)]
    if len(sides) > 2 and (sign or any(".." in side.text for side in sides[1:-1])):
        raise _Unreadable
    relations = (_RELATIONS[guard.comparison] for guard in atom.guards)
    return [Comparison(*each, sign) for each in zip(sides, relations, sides[1:], strict=False)]


def _element(node: AST) -> Element:
    if node.ast_type == ASTType.HeadAggregateElement:
        return replace(_element(node.condition), terms=tuple(map(read_term, node.terms)))
    condition = tuple(literal for each in node.condition for literal in _simple_literals(each))
    if node.ast_type == ASTType.BodyAggregateElement:
        return Element(tuple(map(read_term, node.terms)), None, condition)
    return Element(None, _simple(node.literal), condition)


def _aggregate(node: AST, sign: str) -> Aggregate:
    if node.ast_type == ASTType.TheoryAtom:
        raise _Unreadable
    bounds = []
    if guard := node.left_guard:
        bounds.append((MIRRORED[_RELATIONS[guard.comparison]], read_term(guard.term)))
    if guard := node.right_guard:
        bounds.append((_RELATIONS[guard.comparison], read_term(guard.term)))
    function = "" if node.ast_type == ASTType.Aggregate else _FUNCTIONS[node.function]
    return Aggregate(function, tuple(map(_element, node.elements)), tuple(bounds), sign)
