"""Whether one graph of states holds for every start in it.

A generated puzzle is read afresh. It is as far from the goal as its state is in the graph only if
the rules remember nothing but the board, and make no other use of the start.
"""

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, opposite
from pysolve.rules.given_start import sets_start
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import DOUBT, HOLDS, INIT, QUERY

_GIVEN_START = "given_start", 2


def ignores_start(form: NormalForm, changes_init: bool) -> bool:
    """Whether nothing that decides a plan is derived from the values at the start."""
    program = form.program
    base = [s for s in program.active if not s.parameters and not sets_start(s)]
    of_the_start = {HOLDS, INIT} if changes_init else {HOLDS, _GIVEN_START}
    if HOLDS in form.static or of_the_start & _affected_by(base):
        return False

    def reads_start(statement: Statement) -> bool:
        # `init(Cell,_)` only lists the variables, and those are the same in every start.
        return any(
            (atom.signature == INIT and changes_init and atom.arguments[1].text != "_")
            or (atom.signature == HOLDS and not statement.parameters)
            or atom.signature == _GIVEN_START
            for atom in statement.reads
        )

    readers = filter(reads_start, (*base, *form.kept))
    return all(_only_warns(program, statement) for statement in readers)


def _only_warns(program: Program, rule: Statement) -> bool:
    """Whether it states a doubt about a setting, and that can forbid nothing."""
    if DOUBT in program.used or any(s.derives(opposite(DOUBT)) for s in program.active):
        return False
    return rule.has_plain_head and [atom.signature for atom in rule.heads] == [DOUBT]


def checks_only_the_state(form: NormalForm) -> bool:
    """Whether `check` judges a state alike at the start and after any move."""
    program = form.program
    base = [statement for statement in program.active if not statement.parameters]
    steps = [statement for statement in form.kept if statement.part == "step"]
    checks = [statement for statement in form.kept if statement.part == "check"]
    from_check = _affected_by(checks) | {QUERY}
    if any(atom.signature in from_check for s in steps for atom in s.reads):
        return False
    from_elsewhere = _affected_by([*base, *steps])

    def is_allowed(atom: AtomUse, now: str) -> bool:
        if atom.signature in form.remembered:
            is_now = atom.arguments[form.remembered[atom.signature]].text == now
            return is_now and atom.signature not in from_check
        if atom.signature in form.static:
            has_time = any(term.text in (now, f"({now}-1)") for term in atom.arguments)
            return not has_time and atom.signature not in _affected_by(steps)
        return atom.signature not in from_elsewhere

    return all(
        is_allowed(atom, statement.parameters[0])
        for statement in checks
        for atom in statement.atoms
    )


def _affected_by(statements: list[Statement]) -> set[Signature]:
    """What they derive. To derive `p` is also to forbid `-p`."""
    derived = {atom.signature for statement in statements for atom in statement.heads}
    return derived | set(map(opposite, derived))
