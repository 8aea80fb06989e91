"""A program's own `#minimize` chooses among the plans of the least horizon, as in clingo."""

from contextlib import suppress

from pysolve.horizon.written import as_written
from pysolve.model.errors import InputError
from pysolve.model.evidence import HORIZON_LOOP, Found
from pysolve.model.reporter import muted_reporter
from pysolve.rules.normal.translation import translate
from pysolve.rules.problem import Problem
from pysolve.search.scheduler import run_searches
from pysolve.search.searches import Caches


def heeding_minimize(problem: Problem, found: Found) -> Found:
    """The loop has heeded it already, but the other searches go by length alone."""
    translation, settings = problem.translation, problem.settings
    assert translation
    if (
        not translation.source.minimizes
        or found.by == HORIZON_LOOP
        or settings.cheapest
        or settings.any_plan
    ):
        return found
    problem.reporter.doing("looking for the best plan of that length")
    with suppress(InputError):  # The costs may be negative, or may not belong to single steps.
        with_costs = translate(translation.source, settings.horizon, weighs_costs=True)
        if not with_costs.obstacle and with_costs.extra_steps == translation.extra_steps:
            settings = settings._replace(cheapest=True, max_steps=found.plan.length)
            costly = Problem(
                translation.source,
                problem.puzzle,
                settings,
                muted_reporter(),
                translation=with_costs,
            )
            if best := run_searches(costly, Caches()).found:
                return best._replace(by=found.by)
    rules = as_written(problem, found.plan.length)
    rules.solve()
    return Found(rules.plan(), found.by, rules.all_plans)
