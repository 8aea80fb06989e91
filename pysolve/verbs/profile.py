"""The `profile` job: the plain horizon loop, with a count of each rule's ground rules."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from pysolve.horizon.loop import Unrolling
from pysolve.model.errors import InputError
from pysolve.model.job import Task
from pysolve.model.reporter import Event, Reporter, Send
from pysolve.report.profile import HorizonSize, Profile, RuleSize
from pysolve.rules.asp.solver import ClingoError, Solver
from pysolve.rules.asp.syntax import Statement, parse
from pysolve.rules.asp.tally import CLOSING_RULES, NOBODY, Tally, marked
from pysolve.rules.lint.names import (
    refuse_missing_core,
    refuse_missing_start,
    refuse_unread_goals,
    refuse_unused_parts,
)
from pysolve.rules.lint.review import check_rules
from pysolve.rules.lint.times import refuse_shadowed_time
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.verbs.session import Session, has_goal

_BUDGET = 5_000_000
"""The work after which it ends, if there is neither a plan nor a step limit."""
_HORIZONS_WITHOUT_A_GOAL = 10
_SECONDS_BETWEEN_REPORTS = 0.25
_PUZZLE = "the puzzle", "its facts"


def profile(task: Task, send: Send) -> Profile:
    """It does not use `open_problem`, which grounds `base`, and may never come back from that."""
    program, lock = Program(task.rules), threading.Lock()

    def send_in_turn(event: Event, content: object) -> None:
        with lock:
            send(event, content)

    reporter = Reporter(send_in_turn, task.settings.trace, set())
    try:
        refuse_unused_parts(program)
        refuse_missing_core(program)
        refuse_shadowed_time(program)
        profiler = _Profiler(Problem(program, task.puzzle, task.settings, reporter), task)
        with profiler.reporting():
            ending = profiler.run()
    except ClingoError as error:
        raise program.explain(error) from None
    return profiler.result(ending)


class _Profiler:
    def __init__(self, problem: Problem, task: Task) -> None:
        self._problem, self._program = problem, problem.program
        self._labels: dict[tuple[str, str], int] = {_PUZZLE: 0}
        """The number of each rule, by its place and its text."""
        self._done: list[tuple[HorizonSize, Counter[int]]] = []
        self._open: tuple[int, Tally] | None = None
        """The horizon that is being worked on."""
        self._has_goal, self._work = has_goal(problem), 0
        self._horizon = None
        if not self._program.has_steps or task.settings.horizon:
            plain = task._replace(settings=task.settings._replace(engine="plain", cheapest=False))
            try:
                translation = Session(self._program).translation(plain, needs_steps=False)
            except InputError:
                if task.settings.horizon:
                    raise
                translation = None
            if translation and (horizon := translation.horizon):
                self._horizon, self._least = horizon, translation.least_horizon
                self._has_goal = True

    def run(self) -> str:
        """Returns why it ended."""
        last = self._problem.settings.max_steps
        for horizon, rules in self._groundings():
            has_plan = self._solve(horizon, rules)
            if horizon == last:
                return "That is the step limit."
            if last is not None:
                continue
            if has_plan and self._has_goal:
                return "That is the first with a plan."
            if rules.is_conflicting and not self._horizon:
                return "No later one can have a plan."
            if horizon == _HORIZONS_WITHOUT_A_GOAL and not self._has_goal:
                return "There is no goal; --max-steps sets the last horizon."
            if self._work > _BUDGET:
                return "No plan was found within the budget; --max-steps goes further."
        if self._horizon:
            return f"-c {self._horizon.constant} fixes the horizon."
        return "No horizon is known, so the program was grounded once, as it is written."

    def _groundings(self) -> Iterator[tuple[int, Solver]]:
        if fixed := self._horizon:
            last = self._problem.settings.max_steps
            first = self._least if last is None else min(self._least, last)
            for horizon in count(first) if fixed.pinned is None else [fixed.pinned]:
                solver = self._solver(fixed.program.with_constant(fixed.constant, horizon), horizon)
                solver.ground(("base",))
                yield horizon, solver
            return
        rules = Unrolling(self._problem, self._solver(self._program, 0))
        self._check(rules.solver)
        yield 0, rules.solver
        while self._program.has_steps:
            self._open = rules.time + 1, self._tally
            rules.grow()
            yield rules.time, rules.solver

    def _check(self, base: Solver) -> None:
        refuse_unread_goals(self._program, base)
        refuse_missing_start(self._program, base)
        for message in check_rules(self._program, base):
            self._problem.reporter.warn(message)

    def _solver(self, program: Program, horizon: int) -> Solver:
        """The shared vocabulary is solved without its `#show` and `#minimize`, as by `solve`."""
        edits, firsts = {}, dict[object, Statement]()
        for statement in program.statements:
            is_directive = statement.kind in ("show", "advice", "minimize")
            is_unused = statement.kind == "script" or (is_directive and program.speaks_core)
            if is_unused or statement.shown_predicate:
                edits[statement] = ""
            elif text := marked(statement, self._number(statement, firsts)):
                edits[statement] = text
        facts = "".join(marked(each, 0) or each.text for each in parse(self._problem.facts))
        text = f"{CLOSING_RULES} {program.edited(edits)}{facts}"
        solver = program.solver(text, ["--opt-mode=ignore"], self._problem.reporter.warn)
        solver.pauses = True
        self._tally = Tally(solver)
        self._open = horizon, self._tally
        return solver

    def _number(self, statement: Statement, firsts: dict[object, Statement]) -> int:
        """The plain facts of one predicate in one file count as one rule, at the first of them."""
        program, origin = self._program, statement.origin
        text = program.own_text(origin)
        if origin.is_fact and ".." not in origin.text and not origin.parameters:
            name, arity = origin.heads[0].signature
            origin = firsts.setdefault(
                (program.locate(origin.begin[0])[0].name, name, arity), origin
            )
            text = f"the facts {name}/{arity}"
        return self._labels.setdefault((program.place(origin), text), len(self._labels))

    def _solve(self, horizon: int, solver: Solver) -> bool | None:
        self._tally.settle()
        conflicts, has_plan = 0, None
        self._problem.reporter.doing(f"horizon {horizon}")
        is_limited = self._problem.settings.max_steps is None
        while has_plan is None and not (is_limited and conflicts and self._work > _BUDGET):
            has_plan = solver.solve()
            effort = solver.effort()
            conflicts, self._work = conflicts + effort.conflicts, self._work + effort.work
        size = HorizonSize(horizon, effort.all_rules, conflicts, has_plan)
        self._done, self._open = [*self._done, (size, self._tally.counts.copy())], None
        return has_plan

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Sends the counts so far from another thread, since one rule may take all the time."""
        has_ended = threading.Event()

        def report() -> None:
            while not has_ended.wait(_SECONDS_BETWEEN_REPORTS):
                self._problem.reporter.send("partial", self.result(None))

        thread = threading.Thread(target=report, daemon=True)
        thread.start()
        try:
            yield
        finally:
            has_ended.set()
            thread.join()

    def result(self, ending: str | None) -> Profile:
        unfinished, columns, labels = self._open, self._done, list(self._labels)
        if unfinished and not (columns and columns[-1][0].horizon == unfinished[0]):
            counts = Counter(dict(unfinished[1].counts))
            columns = [*columns, (HorizonSize(unfinished[0], counts.total(), None, None), counts)]
        rules = (
            RuleSize(*label, tuple(counts[number] for _, counts in columns))
            for number, label in enumerate(labels)
        )
        current = unfinished[1].current if unfinished else NOBODY
        busy = None if current == NOBODY else labels[current][0]
        shown = (rule for rule in rules if any(rule.ground_rules))
        return Profile(
            puzzle=self._problem.puzzle,
            rules=tuple(sorted(shown, key=lambda rule: rule.ground_rules[::-1], reverse=True)),
            horizons=tuple(size for size, _ in columns),
            horizon=self._horizon.constant if self._horizon else None,
            grounding=busy,
            _ending=ending,
        )
