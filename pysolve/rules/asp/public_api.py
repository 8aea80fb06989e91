"""What `private_api` does, more slowly, with only the documented parts of clingo.

Here a symbol's handle is its place in a list of all that were seen.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import clingo

_symbols: list[clingo.Symbol] = []


def from_handle(handle: int) -> clingo.Symbol:
    return _symbols[handle]


@cache
def to_handle(symbol: clingo.Symbol) -> int:
    _symbols.append(symbol)
    return len(_symbols) - 1


def shown(model: clingo.Model) -> list[int]:
    return [to_handle(symbol) for symbol in model.symbols(shown=True)]


def each_shown(search: clingo.SolveHandle) -> Iterator[list[int]]:
    return map(shown, search)


def each_atom(
    atoms: clingo.SymbolicAtoms, name: str, arity: int, is_positive: bool
) -> Iterator[tuple[int, int, bool]]:
    for atom in atoms.by_signature(name, arity, is_positive):
        yield to_handle(atom.symbol), atom.literal, atom.is_fact


def add_rules(backend: clingo.Backend, groups: Iterable[tuple[int, Iterable[int]]]) -> None:
    for literal, symbols in groups:
        for symbol in symbols:
            backend.add_rule([backend.add_atom(from_handle(symbol))], [literal])


def statistic(control: clingo.Control, path: str) -> int:
    entry: Any = control.statistics
    for name in path.split("."):
        entry = entry[int(name) if name.isdecimal() else name]
    return int(entry)
