"""The page's questions. Each is answered by a solver process, and may send news on the way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event
from typing import Any

from pysolve.api.options import COMPARE_TIME_LIMIT
from pysolve.model.errors import InputError, SolverError
from pysolve.model.gesture import Gesture
from pysolve.model.position import Choice
from pysolve.model.reporter import Progress
from pysolve.model.walk import Refusal
from pysolve.process.worker import Listener
from pysolve.report.base import STOPS
from pysolve.report.pictures.film import film
from pysolve.report.pictures.page_graph import page_graph
from pysolve.report.pictures.wording import goal_line, title_line
from pysolve.report.solution import Result
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.compare.solvers import compare_on
from pysolve.verbs.jobs import Check, CountGroundRules, Diff, Graph, Job, Play, Solve
from pysolve.verbs.runner import Runner
from pysolve.workbench import rule_tools
from pysolve.workbench.command_line import command_for
from pysolve.workbench.menu import short_names
from pysolve.workbench.painting import level_to_paint
from pysolve.workbench.setups import Setup
from pysolve.workbench.spare_core import needs_core
from pysolve.workbench.workers import Workers

Answer = dict[str, Any]


class Question(Listener):
    """One that is being answered. It ends with an `answer` or an `error` among its news."""

    def __init__(
        self,
        kind: str,
        setup: Setup,
        moves: Sequence[str],
        workers: Workers,
        tell: Callable[[Answer], None],
    ) -> None:
        self._kind, self._setup, self._moves = kind, setup, moves
        self._workers, self._tell = workers, tell
        self.cancelled = Event()

    def progress(self, progress: Progress) -> None:
        self._tell({"progress": progress.in_words()})

    def warning(self, message: str) -> None:
        self._tell({"warning": self._setup.files.message(message)})

    def trace(self, line: str) -> None:
        self._tell({"trace": short_names(line)})

    def should_stop(self) -> bool:
        return self.cancelled.is_set()

    def run(self) -> None:
        setup = self._setup
        try:
            if setup.revision in (setup.read_files(), ""):
                self._tell({"answer": KINDS[self._kind](self)})
            else:
                changed = setup.files.message("A file has changed on disk.")
                self._tell({"error": changed, "isOutdated": True})
        except (InputError, SolverError) as error:
            self._tell({"error": setup.files.message(str(error))})
        except Exception as error:
            fault = f"a fault in the program, {type(error).__name__}: {error}"
            self._tell({"error": setup.files.message(fault)})

    @contextmanager
    def _runner(self, job: type[Job[Any]]) -> Iterator[Runner]:
        """On the solver process for this kind of question, which is ready for such a job."""
        settings, loader = self._setup.settings(), RuleLoader(self._setup.files.read)
        with self._workers.borrow(self._kind, job) as worker:
            yield Runner(settings, worker, self, loader)

    def rules(self) -> Answer:
        """What is loaded. The page asks this first, and names its revision in all that follows."""
        setup = self._setup
        unused = self._unused_core()
        paths = [path for path in setup.files.paths() if path != unused]
        return {
            "revision": setup.files.revision(),
            "files": setup.files.listing(paths),
            "command": command_for(setup, paths),
            "level": level_to_paint(setup),
        }

    def _unused_core(self) -> str | None:
        """Under `--rules` the shipped core is read in any case, but seldom added."""
        rules = self._setup.rules_despite_slips()
        if rules is None or rules.core is None or rules.core in rules.sources:
            return None
        with suppress(InputError, SolverError), self._runner(Play) as runner:
            if runner.worker.run(partial(needs_core, rules), runner.settings, self).result:
                return None
        return rules.core.name

    def verdict(self) -> Answer:
        puzzle = self._setup.puzzle()
        for note in puzzle.notes:
            self.warning(note)
        with self._runner(Solve) as runner:
            talkative = runner.settings._replace(trace=True, repeats_warnings=True)
            return self._described(runner.under(talkative).solve(puzzle))

    def advice(self) -> Answer:
        """The verdict from the end of the moves."""
        with self._runner(Solve) as runner:
            return self._described(runner.solve(self._setup.puzzle(), self._moves))

    def _described(self, result: Result) -> Answer:
        _, verdict, details = result._banner()
        if result.moves and not result._walk:  # A program in a vocabulary of its own.
            details += (" ".join(result.moves),)
        return {
            "status": result.status,
            "verdict": self._setup.files.message(verdict),
            "details": [self._setup.files.message(detail) for detail in details],
            "isOptimal": bool(result.optimal),
            "film": film(result._walk) if result._walk and result.status == "solved" else None,
        }

    def position(self) -> Answer:
        with self._runner(Play) as runner:
            ending = runner.run(Play(self._moves), self._setup.puzzle())
        if ending.stopped:
            raise InputError(f"the moves could not be listed: {STOPS[ending.stopped]}")
        position = ending.result
        assert position
        walk, refusal = position.walk, position.refusal
        return {
            "title": title_line(walk.puzzle),
            "goal": goal_line(walk.puzzle),
            "film": film(walk),
            "spots": [spot._asdict() for spot in walk.puzzle.spots(walk.states[-1])],
            "choices": list(map(_choice, position.choices)),
            "isFinished": position.is_finished,
            "isCutShort": position.is_cut_short,
            "refusal": refusal and self._setup.files.message(refusal.reason) | _refused(refusal),
        }

    def graph(self) -> Answer:
        with self._runner(Graph) as runner:
            puzzle, graph = runner.graph(self._setup.puzzle(), self._moves)
        if isinstance(graph, str) and self.should_stop():
            raise InputError("The graph was cancelled.")
        return page_graph(puzzle, short_names(graph) if isinstance(graph, str) else graph)

    def comparison(self) -> Answer:
        with self._runner(Check) as runner:
            hurried = runner.under(self._setup.settings(COMPARE_TIME_LIMIT))
            comparison = compare_on(hurried, self._setup.puzzle())
        rows = [[short_names(cell) for cell in row] for row in comparison._table()]
        remark = " The others were cancelled." if comparison.stopped else ""
        return {"rows": rows, "verdict": comparison.verdict + remark}

    def sizes(self) -> Answer:
        with self._runner(CountGroundRules) as runner:
            return rule_tools.sizes(
                runner.under(self._setup.settings(COMPARE_TIME_LIMIT)), self._setup
            )

    def difference(self) -> Answer:
        with self._runner(Diff) as runner:
            return rule_tools.difference(runner, self._setup)


def _refused(refusal: Refusal) -> Answer:
    return {"rule": refusal.rule, "move": {"words": refusal.move, "arrow": refusal.arrow}}


def _choice(choice: Choice) -> Answer:
    touches, arrow, is_quick, heading = choice.gesture or Gesture((), ())
    move = {"action": choice.action, "words": choice.words, "isLegal": choice.is_legal}
    return move | {"touches": touches, "arrow": arrow, "isQuick": is_quick, "heading": heading}


KINDS: dict[str, Callable[[Question], Answer]] = {
    "rules": Question.rules,
    "verdict": Question.verdict,
    "advice": Question.advice,
    "position": Question.position,
    "graph": Question.graph,
    "comparison": Question.comparison,
    "sizes": Question.sizes,
    "difference": Question.difference,
}
"""By the name that an `Asker` of the page gives."""
