"""Tells a puzzle what its rules say about its look and its goal."""

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.rules.asp.solver import text_of
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import GOAL, QUERY

_GRID = ("grid", 2)


def with_its_look(problem: Problem) -> Puzzle:
    if problem.translation:
        return _as_planning(problem)
    program, puzzle, base = problem.program, problem.puzzle, problem.base
    is_known = any(rule.uses(_GRID) or rule.derives(_GRID) for rule in program.statements)
    if base.atoms(*_GRID) and not is_known:
        raise InputError(
            f"{puzzle.rule_files()[0]}: no rule reads the level of --grid, "
            'which is given as facts grid(cell(Row,Column),"c")'
        )
    found = (atom for signature in puzzle.look_predicates for atom in base.atoms(*signature))
    atoms = [text_of(atom.symbol) for atom in found if atom.is_fact]
    # What a rule asks of goal/2 is shown by those atoms themselves.
    goal_rules = (rule for rule in program.active if rule.uses(QUERY) and not rule.uses(GOAL))
    captions = list(dict.fromkeys(map(program.caption, goal_rules)))
    return puzzle.with_look(atoms, captions, problem.reporter.warn)


def _as_planning(problem: Problem) -> Puzzle:
    from pysolve.puzzles.planning import Planning

    program, puzzle = problem.program, problem.puzzle
    goal_rules = (
        rule
        for rule in program.active
        if rule.uses(QUERY) and rule.part == "check" and not rule.is_added
    )
    goal = "\n".join(dict.fromkeys(map(program.caption, goal_rules))) or None
    return Planning(puzzle, goal, name=puzzle.name, place=puzzle.place, notes=puzzle.notes)
