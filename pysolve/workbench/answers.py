"""The page's questions. Each is answered by a solver process, and may send news on the way."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import Any

from pysolve.api.options import COMPARE_TIME_LIMIT
from pysolve.model.errors import InputError, SolverError
from pysolve.model.gesture import Gesture
from pysolve.model.position import Choice
from pysolve.model.reporter import Progress
from pysolve.process.worker import Listener
from pysolve.report.base import STOPS
from pysolve.report.pictures.film import film
from pysolve.report.pictures.page_graph import page_graph
from pysolve.report.pictures.wording import goal_line, title_line
from pysolve.report.solution import Result
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.compare.solvers import compare_on
from pysolve.verbs.jobs import Check, Graph, Job, Play, Solve
from pysolve.verbs.runner import Runner
from pysolve.workbench.command_line import command_for
from pysolve.workbench.menu import short_names
from pysolve.workbench.setups import Setup
from pysolve.workbench.workers import Workers

Answer = dict[str, Any]


class Question(Listener):
    """One that is being answered. It ends with an `answer` or an `error` among its news."""

    def __init__(
        self, kind: str, setup: Setup, moves: Sequence[str], tell: Callable[[Answer], None]
    ) -> None:
        self._kind, self._setup, self._moves, self._tell = kind, setup, moves, tell
        self.cancelled = Event()

    def progress(self, progress: Progress) -> None:
        self._tell({"progress": progress.in_words()})

    def warning(self, message: str) -> None:
        self._tell({"warning": self._setup.files.message(message)})

    def trace(self, line: str) -> None:
        self._tell({"trace": short_names(line)})

    def should_stop(self) -> bool:
        return self.cancelled.is_set()

    def run(self, workers: Workers) -> None:
        job, answer = KINDS[self._kind]
        try:
            if answer is Question.verdict:
                self._tell({"files": self._setup.listing()})
            with workers.borrow(self._kind, job) as worker:
                loader = RuleLoader(self._setup.files.read)
                runner = Runner(self._setup.settings(), worker, self, loader)
                self._tell({"answer": answer(self, runner)})
        except (InputError, SolverError) as error:
            self._tell({"error": self._setup.files.message(str(error))})
        except Exception as error:
            fault = f"a fault in the program, {type(error).__name__}: {error}"
            self._tell({"error": self._setup.files.message(fault)})

    def verdict(self, runner: Runner) -> Answer:
        puzzle, settings = self._setup.puzzle(), runner.settings
        for note in puzzle.notes:
            self.warning(note)
        runner.task(puzzle)
        self._tell({"command": command_for(self._setup, puzzle)})
        runner = runner.under(settings._replace(trace=True, repeats_warnings=True))
        return self._described(runner.solve(puzzle))

    def advice(self, runner: Runner) -> Answer:
        """The verdict from the end of the moves."""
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

    def position(self, runner: Runner) -> Answer:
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
            "refusal": refusal
            and self._setup.files.message(refusal.reason) | {"rule": refusal.rule},
        }

    def graph(self, runner: Runner) -> Answer:
        puzzle, graph = runner.graph(self._setup.puzzle(), self._moves)
        return page_graph(puzzle, short_names(graph) if isinstance(graph, str) else graph)

    def comparison(self, runner: Runner) -> Answer:
        runner = runner.under(self._setup.settings(COMPARE_TIME_LIMIT))
        comparison = compare_on(runner, self._setup.puzzle())
        rows = [[short_names(cell) for cell in row] for row in comparison._table()]
        remark = " The others were cancelled." if comparison.stopped else ""
        return {"rows": rows, "verdict": comparison.verdict + remark}


def _choice(choice: Choice) -> Answer:
    touches, arrow, is_quick = choice.gesture or Gesture((), ())
    move = {"action": choice.action, "words": choice.words, "isLegal": choice.is_legal}
    return move | {"touches": touches, "arrow": arrow, "isQuick": is_quick}


KINDS: dict[str, tuple[type[Job[Any]], Callable[[Question, Runner], Answer]]] = {
    "verdict": (Solve, Question.verdict),
    "advice": (Solve, Question.advice),
    "position": (Play, Question.position),
    "graph": (Graph, Question.graph),
    "comparison": (Check, Question.comparison),
}
"""For each kind of question: the job that its solver process gets ready for, and the answer."""
