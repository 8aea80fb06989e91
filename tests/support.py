"""Ways to run the product, and a slow, obvious search to judge it by."""

import heapq
import json
import shlex
import subprocess
import sys
from itertools import count
from math import inf
from pathlib import Path

from pysolve import Pour
from pysolve.api.options import read_options
from pysolve.model.reporter import muted_reporter
from pysolve.report.base import Report
from pysolve.rules.loading import RuleLoader
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.search import conditions as when
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Check, Diff, Explore, Solve
from pysolve.verbs.reference import reference_task
from pysolve.verbs.runner import Runner
from pysolve.verbs.session import Session

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "pysolve"]
ENGINES = ["plain", "asp", "auto"]
SEARCHES = {
    "state_search": "state-search",
    "guided_search": "state-search",
    "compiled_search": "state-search",
    "pruned_loop": "horizon-loop",
    "tile_search": "tile-search",
}
METHODS = {
    "state_search": "a search of the reachable states",
    "guided_search": "a search of the reachable states",
    "compiled_search": "a compiled search",
    "estimated_search": "A* search",
    "greedy_search": "greedy search",
    "pruned_loop": "the horizon loop",
    "tile_search": "pattern databases",
}
BOTTLES = Pour((10, 5, 6), (10, 1, 0), (8, None, None))
BOTTLE_WORDS = "pour 10,5,6 --start 10,1,0 --goal 8,_,_"
STEP, CHECK = "#program step(t).\n", "#program check(t).\n"


def command(line, *more, **settings):
    words = [*COMMAND, *shlex.split(line), *map(str, more)]
    return subprocess.run(words, capture_output=True, text=True, timeout=100, **settings)


def lines_of(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def task_of(puzzle, **options):
    return RuleLoader().task(puzzle, read_options(options))


def run_job(job, puzzle, is_fresh=True, **options):
    """What the solver process would do, without starting one."""
    heard = []

    def send(kind, content):
        if kind == "warning":
            heard.append(content)

    if is_fresh:
        Session.latest = None
    result = job.run(task_of(puzzle, **options), send)
    if isinstance(result, Report):
        result.warnings = tuple(heard)
    return result


def problem_of(puzzle, **options):
    task = task_of(puzzle, **options)
    return Problem(Program(task.rules), task.puzzle, task.settings, muted_reporter())


def solve(puzzle, by=None, **options):
    """`by` names a search to run alone, which has to be the one that answers."""
    result = run_job(Solve(schedule=by and only(by)), puzzle, **options)
    if by:
        assert METHODS[by] in (result.method or "").partition("; shortcuts")[0], result.method
    return result


def solve_or_loop(puzzle, by, **options):
    """For rules that a search must either get right or leave alone. Then the loop answers."""
    schedule = only(by)._replace(last_resort=Searches.horizon_loop)
    return run_job(Solve(schedule=schedule), puzzle, **options)


def check(puzzle, plan, **options):
    return run_job(Check(plan=plan), puzzle, **options)


def explore(puzzle, depth=None, draw=None, seed=0, **options):
    return run_job(Explore(depth=depth, draw=draw, seed=seed), puzzle, **options)


def run_diff(puzzle, reference=(), head_start=None, **options):
    runner = Runner(read_options(options), None, None, RuleLoader())
    return run_job(Diff(reference_task(runner, puzzle, reference), head_start), puzzle, **options)


def only(search, work=inf):
    """A schedule of one search, after those that it needs. No other can cover for it."""
    on_circuit = search in ("compiled_search", "estimated_search", "greedy_search")
    turns = [Turn(Searches.start_check, inf)]
    if search != "state_search":
        turns.append(
            Turn(Searches.compiler, work) if on_circuit else Turn(Searches.move_table, inf)
        )
    condition = when.has_circuit if on_circuit else when.always
    method = Searches.state_search if search == "guided_search" else getattr(Searches, search)
    return Schedule((*turns, Turn(method, work, 0, condition)))


def least_cost(start, moves, is_goal):
    """Dijkstra's search. `moves` gives each next state with its cost. None if unsolvable."""
    tie = count()
    queue, done = [(0, next(tie), start)], set()
    while queue:
        cost, _, state = heapq.heappop(queue)
        if is_goal(state):
            return cost
        if state not in done:
            done.add(state)
            for after, price in moves(state):
                heapq.heappush(queue, (cost + price, next(tie), after))
    return None


def assert_answer(result, expected, limit=None):
    """The verdict is the true one, or the true bound under a step limit."""
    if expected is not None and (limit is None or expected <= limit):
        found = result.length if result.cost is None else result.cost
        assert (result.status, found, result.optimal) == ("solved", expected, True)
    elif result.status == "unknown":
        assert limit is not None and limit < result.lower_bound <= (expected or result.lower_bound)
    else:
        assert (result.status, expected) == ("unsolvable", None)
