"""Runs `diff`: chooses the rules that the loaded ones are held against, and sends the job."""

import re
from collections.abc import Sequence

from pysolve.model.errors import InputError
from pysolve.model.job import Task
from pysolve.model.puzzle import Puzzle
from pysolve.report.difference import Difference
from pysolve.rules import catalogue
from pysolve.rules.loading import as_meant
from pysolve.rules.sources import code_of
from pysolve.verbs.jobs import Diff
from pysolve.verbs.runner import Runner, stamped

_MORE_THAN_FACTS = re.compile(r":[-~]|[{}]|#(?!const|defined|program base)")


def diff(runner: Runner, puzzle: Puzzle, reference: Sequence[str]) -> Difference:
    return diff_against(runner, puzzle, reference_task(runner, puzzle, reference))


def diff_against(runner: Runner, puzzle: Puzzle, reference: Task) -> Difference:
    # A variant of the reference may bring the usual goal, which is then that of both.
    ending = runner.run(Diff(reference), as_meant(puzzle, reference.settings))
    return stamped(ending.result or ending.partial or Difference(puzzle=puzzle), ending)


def reference_task(runner: Runner, puzzle: Puzzle, names: Sequence[str]) -> Task:
    """Without `names`, it has the puzzle's own rules, with no `--with` or `--rules`."""
    loaded = runner.task(puzzle)
    puzzle, settings = loaded.puzzle, runner.settings._replace(rules=None, variants=())
    has_core = "core" in loaded.settings.variants
    if puzzle.rule_files() and not (names or loaded.settings.rules):
        if set(loaded.settings.variants) <= {"core"}:
            raise InputError(
                "diff needs two sets of rules: name the other with --reference FILE, "
                "or add an edit with --with FILE"
            )
    elif names and names[0] not in catalogue.shipped_names():
        first, *names = names
        if puzzle.rule_files() and not loaded.settings.rules:
            puzzle = puzzle.replaced(files=(first, *_instance(runner, loaded, [first, *names])))
        else:
            settings = settings._replace(rules=first)
    task = runner.loader.task(puzzle, settings._replace(variants=tuple(names)))
    if has_core and puzzle.rule_files():
        core = next(s for s in loaded.rules.sources if s.name == catalogue.shipped_path("core"))
        if any(re.search(r"\baction\s*\(", code_of(s.text)) for s in task.rules.sources):
            return task._replace(rules=task.rules._replace(core=core))
    return task


def _instance(runner: Runner, loaded: Task, names: Sequence[str]) -> list[str]:
    """The puzzle's files that hold only facts, unless the reference has such a file of its own."""
    first, *others = names
    settings = runner.settings._replace(variants=tuple(others))
    own = runner.loader.task(loaded.puzzle.replaced(files=(first,)), settings)
    if any(name in names for name in _files_of_facts(own)):
        return []
    return [name for name in _files_of_facts(loaded) if name in loaded.puzzle.rule_files()]


def _files_of_facts(task: Task) -> list[str]:
    return [s.name for s in task.rules.sources if not _MORE_THAN_FACTS.search(code_of(s.text))]
