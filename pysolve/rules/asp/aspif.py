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


def _line(*numbers: int) -> bytes:
    return " ".join(map(str, numbers)).encode() + b"\n"


def projected_models(
    statements: Iterable[bytes], atoms: Sequence[int], most: int, most_conflicts: int
) -> list[list[int]] | None:
    """Each set of these atoms that holds in some answer set. None if there are over `most`."""
    outputs = (f"4 {len(str(atom))} {atom} 1 {atom}\n".encode() for atom in atoms)
    options = [f"--models={most + 1}", "--project=project", f"--solve-limit={most_conflicts}"]
    control = clingo.Control(options, logger=lambda code, message: None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with open(path := os.path.join(folder, "program.aspif"), "wb") as file:
            file.writelines(
                [b"asp 1 0 0\n", *statements, *outputs, _line(3, len(atoms), *atoms), b"0\n"]
            )
        control.load(path)
    found: list[list[int]] = []
    with control.solve(yield_=True) as search:
        found += (sorted(symbol.number for symbol in model.symbols(shown=True)) for model in search)
        return sorted(found) if search.get().exhausted and len(found) <= most else None
