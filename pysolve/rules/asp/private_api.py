"""The hot loops, through clingo's private C interface. `public_api` has the same functions.

Wrapping each symbol of each model in an object costs more than finding the model. Here a symbol
is clingo's own handle. Importing this module fails if clingo lacks one of the private names.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import clingo
from clingo._internal import _ffi, _handle_error, _lib  # type: ignore[attr-defined]

_SHOWN = _lib.clingo_show_type_shown
_add_rule = _lib.clingo_backend_rule
_resume, _next_model = _lib.clingo_solve_handle_resume, _lib.clingo_solve_handle_model
_count_symbols, _copy_symbols = _lib.clingo_model_symbols_size, _lib.clingo_model_symbols
_statistics, _root = _lib.clingo_control_statistics, _lib.clingo_statistics_root
_entry, _value = _lib.clingo_statistics_map_at, _lib.clingo_statistics_value_get
_item = _lib.clingo_statistics_array_at
_signature, _begin = _lib.clingo_signature_create, _lib.clingo_symbolic_atoms_begin
_is_valid, _next_atom = _lib.clingo_symbolic_atoms_is_valid, _lib.clingo_symbolic_atoms_next
_symbol, _literal = _lib.clingo_symbolic_atoms_symbol, _lib.clingo_symbolic_atoms_literal
_is_fact = _lib.clingo_symbolic_atoms_is_fact

if not hasattr(clingo.Number(0), "_rep"):
    raise ImportError("clingo's objects no longer keep their handles in _rep")

from_handle: Callable[[int], clingo.Symbol] = clingo.Symbol


def to_handle(symbol: clingo.Symbol) -> int:
    handle: int = symbol._rep
    return handle


def shown(model: clingo.Model) -> list[int]:
    size = _ffi.new("size_t*")
    _handle_error(_count_symbols(model._rep, _SHOWN, size))
    buffer = _ffi.new("clingo_symbol_t[]", size[0])
    _handle_error(_copy_symbols(model._rep, _SHOWN, buffer, size[0]))
    return list(buffer)


def each_shown(search: clingo.SolveHandle) -> Iterator[list[int]]:
    model, size = _ffi.new("clingo_model_t**"), _ffi.new("size_t*")
    raw, room = search._rep, 256
    buffer = _ffi.new("clingo_symbol_t[]", room)
    while True:
        _handle_error(_resume(raw) and _next_model(raw, model))
        found = model[0]
        if not found:
            return
        _handle_error(_count_symbols(found, _SHOWN, size))
        count = size[0]
        if count > room:
            room = 2 * count
            buffer = _ffi.new("clingo_symbol_t[]", room)
        _handle_error(_copy_symbols(found, _SHOWN, buffer, count))
        yield _ffi.unpack(buffer, count)


def each_atom(
    atoms: clingo.SymbolicAtoms, name: str, arity: int, is_positive: bool
) -> Iterator[tuple[int, int, bool]]:
    """The symbol and the literal of each atom of a predicate, and whether it is a fact."""
    raw, signature = atoms._rep, _ffi.new("clingo_signature_t*")
    place, answer = _ffi.new("clingo_symbolic_atom_iterator_t*"), _ffi.new("bool*")
    symbol, literal = _ffi.new("clingo_symbol_t*"), _ffi.new("clingo_literal_t*")
    _handle_error(_signature(name.encode(), arity, is_positive, signature))
    _handle_error(_begin(raw, signature, place))
    while True:
        here = place[0]
        _handle_error(_is_valid(raw, here, answer))
        if not answer[0]:
            return
        _handle_error(_symbol(raw, here, symbol) and _literal(raw, here, literal))
        _handle_error(_is_fact(raw, here, answer) and _next_atom(raw, here, place))
        yield symbol[0], literal[0], answer[0]


def add_rules(backend: clingo.Backend, groups: Iterable[tuple[int, Iterable[int]]]) -> None:
    raw = backend._rep
    heads: dict[int, Any] = {}
    for literal, symbols in groups:
        body = _ffi.new("clingo_literal_t*", literal)
        for symbol in symbols:
            head = heads.get(symbol)
            if head is None:
                atom = backend.add_atom(from_handle(symbol))
                head = heads[symbol] = _ffi.new("clingo_atom_t*", atom)
            if not _add_rule(raw, False, head, 1, body, 1):
                _handle_error(False)


def statistic(control: clingo.Control, path: str) -> int:
    """The public way converts all of them, which costs more than a small horizon."""
    tree, key = _ffi.new("clingo_statistics_t**"), _ffi.new("uint64_t*")
    value = _ffi.new("double*")
    _handle_error(_statistics(control._rep, tree))
    _handle_error(_root(tree[0], key))
    for name in path.split("."):
        if name.isdecimal():
            _handle_error(_item(tree[0], key[0], int(name), key))
        else:
            _handle_error(_entry(tree[0], key[0], name.encode(), key))
    _handle_error(_value(tree[0], key[0], value))
    return int(value[0])
