"""Any program in clingo's incremental form, as a puzzle of its own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle, StateView, Values
from pysolve.model.scene import Label, Scene, box
from pysolve.model.terms import from_term

_LINE = 0.55


@dataclass(frozen=True)
class Rules(Puzzle):
    """A puzzle written only in `.lp` files. States are (variable, value) pairs of terms."""

    family = "rules"
    argument = "programs in clingo's incremental form; add --with core for the shared core"
    example = "river.lp --with core"

    files: Sequence[str | os.PathLike[str]]

    def __post_init__(self) -> None:
        files = [self.files] if isinstance(self.files, str | os.PathLike) else self.files
        try:
            object.__setattr__(self, "files", tuple(map(os.fspath, files)))
        except TypeError:
            raise InputError(f"rule files must be given as paths, not {self.files!r}") from None
        if not self.files:
            raise InputError("name at least one rule file")

    @classmethod
    def read(cls, arguments: Sequence[str], options: Mapping[str, str]) -> Iterator[Puzzle]:
        yield cls(arguments)

    def rule_files(self) -> tuple[str, ...]:
        return tuple(map(str, self.files))

    def facts(self) -> str:
        return ""

    def decode(self, values: Values) -> StateView:
        return tuple(values.items())

    def owns(self, variable: str) -> bool:
        return True

    def title(self) -> str:
        return " + ".join(map(os.path.basename, self.rule_files()))

    def goal_text(self) -> str:
        return "as the rules state it"

    def state_text(self, state: StateView) -> str:
        return self.state_line(state)

    def state_line(self, state: StateView) -> str:
        return " ".join(f"{variable}={value}" for variable, value in state)

    def state_json(self, state: StateView) -> object:
        return {variable: from_term(value) for variable, value in state}

    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        lines = [f"{variable} = {value}" for variable, value in state]
        width = 0.4 + 0.2 * max(map(len, lines), default=1)
        shapes = tuple(
            box(
                0,
                row * _LINE,
                width,
                _LINE,
                "moved" if previous and pair not in previous else "piece",
            )
            for row, pair in enumerate(state)
        )
        labels = tuple(
            Label(line, (width / 2, (row + 0.5) * _LINE), 0.32, width - 0.2)
            for row, line in enumerate(lines)
        )
        return Scene(width, max(len(lines), 1) * _LINE, shapes, labels)
