"""One clingo `Control`, with its traps closed."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import clingo
from clingo import ast

from pysolve.model.errors import InputError, Overflow
from pysolve.model.terms import STRING, split_term
from pysolve.rules.asp.arithmetic import Interval, fits, interval_of
from pysolve.rules.asp.screening import objection_to
from pysolve.rules.asp.terms import Term, read_term
from pysolve.rules.literals import BEYOND, too_large

try:
    from pysolve.rules.asp import private_api as api
except (ImportError, AttributeError):
    from pysolve.rules.asp import public_api as api  # type: ignore[no-redef]

Symbol = int
"""The handle of a ground term. It is valid for the life of the process."""

Log = Callable[[str], None]
Part = tuple[str, *tuple[int, ...]]
"""The name of a program part, and the values of its parameters."""

_REMOVES_OPEN_FILES = os.name == "posix"
_FIRST_CONFLICTS = 500
_WORK_A_CALL = 200
_WORK_A_CONFLICT = 5
_RULES_A_CONFLICT_WORK = 1000
"""A conflict costs more in a larger program."""
_OVERFLOW = (
    "the weights of a #sum or #minimize, or the costs of a plan, can add up to more than "
    "2,147,483,647, which is clingo's largest integer; use smaller numbers"
)


class ClingoError(Exception):
    """clingo refused a program. The argument is its first error message."""


class Atom(NamedTuple):
    symbol: Symbol
    literal: int
    is_fact: bool


class Effort(NamedTuple):
    all_rules: int
    new_rules: int
    conflicts: int

    @property
    def work(self) -> int:
        """In the schedule's unit, which is one ground rule."""
        a_conflict = _WORK_A_CONFLICT + self.all_rules // _RULES_A_CONFLICT_WORK
        return _WORK_A_CALL + self.new_rules + a_conflict * self.conflicts


@cache
def text_of(symbol: Symbol) -> str:
    return str(api.from_handle(symbol))


@cache
def parts_of(symbol: Symbol) -> tuple[str, list[str]]:
    """The name and the arguments of a symbol."""
    return split_term(text_of(symbol))


@cache
def symbol_of(term: str) -> Symbol:
    return api.to_handle(clingo.parse_term(term))


def evaluate(term: str) -> str | None:
    """A ground term as clingo prints it, or None if it is not one. It must not overflow."""
    statement, nodes = f"#show {term}.", list[ast.AST]()
    if objection_to(statement):
        return None
    try:
        ast.parse_string(statement, nodes.append, logger=lambda code, message: None)
        if nodes[-1].ast_type != ast.ASTType.ShowTerm or len(nodes) != 2:
            return None
        tree = read_term(nodes[-1].term)
        divisors = (inner.arguments[1] for inner in tree.walk() if inner.operator == "\\")
        if any(interval_of(divisor, _as_zero).size == 0 for divisor in divisors):
            return None  # The processor would end the process.
        if too_large(re.sub(STRING, "", term)) or not fits(tree, _as_zero):
            raise InputError(f"{term} {BEYOND}")
        return str(clingo.parse_term(term, logger=lambda code, message: None))
    except (RuntimeError, UnicodeError):
        return None


def _as_zero(name: Term) -> Interval:
    """Arithmetic on a name is undefined, and cannot overflow."""
    return Interval(0, 0)


def run_scripts(text: str) -> None:
    """Run `#script (python)` code. Its functions then serve every solver in the process."""
    from clingo.script import enable_python

    enable_python()
    Solver(text)


class Solver:
    def __init__(self, text: str, options: Sequence[str] = (), log: Log | None = None) -> None:
        errors: list[str] = []

        def hear(code: clingo.MessageCode, message: str) -> None:
            if code == clingo.MessageCode.RuntimeError:
                errors.append(message)
            elif log and code != clingo.MessageCode.AtomUndefined:
                log(message)

        self._errors = errors
        self._control = clingo.Control(
            ["--warn=no-atom-undefined", *options], logger=hear, message_limit=1000
        )
        self.model: list[Symbol] = []
        """The shown symbols of the last model that `solve` found."""
        self.cost: list[int] = []
        self.core: list[int] = []
        """The assumptions to blame when `solve` last found none."""
        self.exhausted = False
        self.pauses = False
        """Whether `solve` comes back after some conflicts, and after twice as many next time."""
        self._patience, self._rules_counted = _FIRST_CONFLICTS, 0
        self.add(text)

    def _guarded(self, call: Callable[..., Any], *arguments: object) -> Any:
        try:
            return call(*arguments)
        except RuntimeError as error:
            if "Integer overflow" in str(error) or "weight too large" in str(error):
                raise self.too_heavy() from None
            raise ClingoError(self._errors[0] if self._errors else str(error)) from None

    def too_heavy(self) -> Overflow:
        """The error for weights that clingo's solver cannot add up."""
        return Overflow(_OVERFLOW)

    def add(self, text: str) -> None:
        if objection := objection_to(text):
            raise ClingoError(objection)
        self._guarded(self._control.add, "base", [], text)

    def ground(self, *parts: Part) -> None:
        """Ground program parts together."""
        calls = [(name, list(map(clingo.Number, values))) for name, *values in parts]
        self._guarded(self._control.ground, calls)

    def only_ground(self) -> None:
        """Throw the ground rules away from now on, and keep only the atoms."""
        self._control.register_observer(clingo.Observer(), replace=True)

    def observe(self, observer: clingo.Observer) -> None:
        """Show it the ground rules on their way to the solver."""
        self._control.register_observer(observer)

    def write_out(self, *calls: Sequence[Part]) -> bytes:
        """Ground these lists of parts in turn, and give the ground program in aspif."""
        import shutil
        import tempfile
        import weakref

        folder = tempfile.mkdtemp()
        path = os.path.join(folder, "program.aspif")
        # clingo keeps the file open for as long as it lives, and Windows removes no open file.
        remove = weakref.finalize(self._control, shutil.rmtree, folder, ignore_errors=True)
        self._control.register_backend(clingo.BackendType.Aspif, path, replace=True)
        with open(path, "rb") as file:
            if _REMOVES_OPEN_FILES:  # Then even a killed process leaves nothing behind.
                remove()
            for parts in calls:
                self.ground(*parts)
            self._control.solve()
            text = file.read().replace(b"\r", b"")
        if not text.endswith(b"\n0\n"):
            raise OSError("the temporary file is incomplete")
        return text

    def constant(self, name: str) -> str | None:
        value = self._control.get_const(name)
        return None if value is None else str(value)

    def atoms(self, name: str, arity: int) -> list[Atom]:
        found = api.each_atom(
            self._control.symbolic_atoms, name.removeprefix("-"), arity, not name.startswith("-")
        )
        return list(map(Atom._make, found))

    def signatures(self) -> list[tuple[str, int]]:
        return [(name, arity) for name, arity, _ in self._control.symbolic_atoms.signatures]

    def literal(self, atom: str) -> int | None:
        """None if no rule can derive the atom, in which case it must not be assumed."""
        found = self._control.symbolic_atoms[clingo.parse_term(atom)]
        return None if found is None else found.literal or None

    def set_external(self, name: str, time: int, value: bool | None) -> None:
        """None leaves `name(time)` to the solver."""
        self._control.assign_external(clingo.Function(name, [clingo.Number(time)]), value)

    def free_externals(self, name: str, arity: int) -> None:
        """Leave all the externals of a predicate to the solver."""
        atoms = self._control.symbolic_atoms.by_signature(
            name.removeprefix("-"), arity, not name.startswith("-")
        )
        for symbol in [atom.symbol for atom in atoms if atom.is_external]:
            self._control.assign_external(symbol, None)

    def release_external(self, name: str, time: int) -> None:
        """Make `name(time)` false for good."""
        self._control.release_external(clingo.Function(name, [clingo.Number(time)]))

    def require(self, literals: Iterable[int]) -> None:
        with self._control.backend() as backend:
            for literal in literals:
                backend.add_rule([], [-literal])

    def derive(self, groups: Sequence[tuple[int, Sequence[Symbol]]]) -> None:
        """Add ground rules: each group's symbols hold if its literal does."""
        with self._control.backend() as backend:
            api.add_rules(backend, groups)

    def configure(self, **settings: object) -> None:
        """Set options of clingo's `solve` group, such as `enum_mode`."""
        for name, value in settings.items():
            setattr(self._control.configuration.solve, name, str(value))

    def solve(self, assumptions: Sequence[int] = ()) -> bool | None:
        """Whether there is a model, which is then the best one. None if the solver has paused."""
        self.model, self.cost, self.core = [], [], []

        def keep(model: clingo.Model) -> None:
            self.model, self.cost = api.shown(model), model.cost

        if self.pauses:
            self.configure(solve_limit=self._patience)
        result = self._guarded(
            lambda: self._control.solve(list(assumptions), on_model=keep, on_core=self.core.extend)
        )
        if result.unknown or (self.pauses and self.cost and not result.exhausted):
            self._patience *= 2
            return None
        # A model's own costs wrap at 32 bits.
        levels = range(len(self.cost))
        self.cost = [api.statistic(self._control, f"summary.costs.{level}") for level in levels]
        return bool(result.satisfiable)

    def simplify(self) -> None:
        """Draw the conclusions that need no search, so that later steps ground smaller."""
        self._guarded(self._control.solve, [1, -1])

    def models(self, assumptions: Sequence[int] = ()) -> Iterator[list[Symbol]]:
        """The shown symbols of each model. Afterwards, `exhausted` says if those were all."""
        self.exhausted = False
        handle = self._guarded(lambda: self._control.solve(list(assumptions), yield_=True))
        with handle:
            yield from api.each_shown(handle)
            self.exhausted = handle.get().exhausted

    @property
    def is_conflicting(self) -> bool:
        """True if the program has no model under any assumptions, however it grows."""
        return self._control.is_conflicting

    def effort(self) -> Effort:
        """Of the last call that solved, and of the grounding before it."""
        rules = api.statistic(self._control, "problem.lp.rules")
        new, self._rules_counted = rules - self._rules_counted, rules
        return Effort(rules, new, api.statistic(self._control, "solving.solvers.conflicts"))
