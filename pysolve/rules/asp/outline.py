"""Any statement as rules that work out the same terms, for those who ask only about its numbers."""

from collections.abc import Iterable

from clingo import ast
from clingo.ast import AST, ASTSequence, ASTType

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.tree import Rule, read_rules

_TERMS = "atom", "node_u", "node_v", "value", "bias", "priority", "external_type"
"""Where the directives other than `#show` and `#minimize` keep their terms."""


def outlines(statement: Statement) -> list[Rule]:
    """Its `trees`; or, if it has none, rules with the same terms and at least its instances."""
    if statement.trees is not None:
        return statement.trees
    node = _Simplifier()(statement.node)
    if node.ast_type not in (ASTType.Rule, ASTType.ShowTerm, ASTType.Minimize):
        terms = [getattr(node, key) for key in _TERMS if key in node.child_keys]
        body = list(getattr(node, "body", ()))
        node = ast.ShowTerm(node.location, _tuple(node, map(_term, terms)), body)
    return read_rules(node) or []


def _term(node: AST) -> AST:
    return node.symbol if node.ast_type == ASTType.SymbolicAtom else node


def _tuple(at: AST, terms: Iterable[AST]) -> AST:
    return ast.Function(at.location, "", list(terms), False)


def _mention(at: AST, terms: Iterable[AST]) -> AST:
    """A literal that works out the terms, and is true whatever they are."""
    never = ast.Function(at.location, "__never", list(terms), False)
    return ast.Literal(at.location, ast.Sign.Negation, ast.SymbolicAtom(never))


def _sides(node: AST) -> list[AST]:
    """The terms of a literal that is a comparison."""
    if node.ast_type != ASTType.Literal or node.atom.ast_type != ASTType.Comparison:
        return []
    return [node.atom.term, *(guard.term for guard in node.atom.guards)]


def _links(node: AST) -> list[AST]:
    """`0 < X` and `X < 5` for `0 < X < 5`."""
    if not _sides(node) or node.sign != ast.Sign.NoSign:
        return [node]
    pairs = zip(_sides(node), node.atom.guards, strict=False)
    return [node.update(atom=ast.Comparison(left, [guard])) for left, guard in pairs]


class _Simplifier(ast.Transformer):
    """Replaces what a tree cannot hold: theory atoms, and chains such as `not 0 < X < 5`."""

    def visit_sequence(self, sequence: ASTSequence, *_: object, **__: object) -> list[AST]:
        return [self(link) for node in sequence for link in _links(node)]

    def visit_Literal(self, node: AST) -> AST:
        if len(sides := _sides(node)) > 2:
            return _mention(node, sides)
        return node.update(**self.visit_children(node))

    def visit_TheoryAtom(self, node: AST) -> AST:
        # clingo works out nothing in its elements but their conditions.
        named = _mention(node, [node.term])
        conditions = [[], *(self.visit_sequence(element.condition) for element in node.elements)]
        elements = [ast.ConditionalLiteral(node.location, named, each) for each in conditions]
        return ast.Aggregate(node.location, None, elements, None)
