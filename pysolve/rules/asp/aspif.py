"""Solves a program that is already ground, in aspif, the format between grounder and solver."""

import os
import tempfile
from collections.abc import Iterable, Sequence

import clingo


def choice(atoms: Sequence[int]) -> bytes:
    return _line(1, 1, len(atoms), *atoms, 0, 0)


def constraint(literals: Sequence[int]) -> bytes:
    return _line(1, 0, 0, 0, len(literals), *literals)


def at_most_one(literals: Sequence[int]) -> bytes:
    return _line(
        1, 0, 0, 1, 2, len(literals), *(number for each in literals for number in (each, 1))
    )


def at_least(head: int, bound: int, literals: Sequence[int]) -> bytes:
    weighted = (number for each in literals for number in (each, 1))
    return _line(1, 0, 1, head, 1, bound, len(literals), *weighted)


def _line(*numbers: int) -> bytes:
    return " ".join(map(str, numbers)).encode() + b"\n"


def projected_models(
    statements: Iterable[bytes], atoms: Sequence[int], most: int, most_conflicts: int
) -> list[list[int]] | None:
    """Each set of these atoms that holds in some answer set. None if there are over `most`."""
    options = [f"--models={most + 1}", "--project=project"]
    found = _models([*statements, _line(3, len(atoms), *atoms)], atoms, options, most_conflicts)
    return None if found is None or len(found) > most else sorted(found)


def possible_atoms(
    statements: Iterable[bytes], atoms: Sequence[int], most_conflicts: int
) -> Sequence[int]:
    """Those of the atoms that hold in some answer set; or all, if that is too hard to tell."""
    found = _models(statements, atoms, ["--models=0", "--enum-mode=brave"], most_conflicts)
    return atoms if found is None else max(found, key=len, default=[])


def certain_atoms(
    statements: Iterable[bytes], atoms: Sequence[int], most_conflicts: int
) -> Sequence[int]:
    """Those of the atoms that hold in every answer set; or none, if that is too hard to tell."""
    found = _models(statements, atoms, ["--models=0", "--enum-mode=cautious"], most_conflicts)
    return min(found or [], key=len, default=[])


def _models(
    statements: Iterable[bytes], atoms: Sequence[int], options: list[str], most_conflicts: int
) -> list[list[int]] | None:
    """None unless they are all."""
    outputs = (f"4 {len(str(atom))} {atom} 1 {atom}\n".encode() for atom in atoms)
    control = clingo.Control(
        [*options, f"--solve-limit={most_conflicts}"], logger=lambda code, message: None
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with open(path := os.path.join(folder, "program.aspif"), "wb") as file:
            file.writelines([b"asp 1 0 0\n", *statements, *outputs, b"0\n"])
        control.load(path)
    with control.solve(yield_=True) as search:
        found = [sorted(symbol.number for symbol in model.symbols(shown=True)) for model in search]
        return found if search.get().exhausted else None
