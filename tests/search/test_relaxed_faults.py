"""A fault in a state that only the relaxed rules reach is no fault of the real ones."""

from math import inf

import pytest
from support import STEP, assert_answer, run_job

from pysolve import Rules
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Solve

# Nobody rests twice in a row, so `rested` never gets to 2.
HIKE = f"""init(x,0). init(rested,0). goal(x,4). action(go;rest). {STEP}
becomes(x,N+1,t) :- occurs(go,t), holds(x,N,t-1), N < 4.
becomes(rested,0,t) :- occurs(go,t).
becomes(rested,N+1,t) :- occurs(rest,t), holds(rested,N,t-1), N < 4.
:- occurs(rest,t), occurs(rest,t-1).
"""
RELAXED_FIRST = Schedule(
    (Turn(Searches.state_search, inf, is_relaxed=True), Turn(Searches.state_search, inf))
)


@pytest.mark.parametrize(
    "edit, options",
    [
        ("cost(1-N,effort,t) :- holds(rested,N,t).", {"cheapest": True}),
        ("becomes(rested,9,t) :- occurs(rest,t), holds(rested,1,t-1).", {}),
    ],
    ids=["a negative cost", "two values"],
)
def test_it_is_not_reported(edit, options, lp):
    puzzle = Rules([lp(HIKE + edit)])
    result = run_job(Solve(schedule=RELAXED_FIRST), puzzle, variants=["core"], **options)
    assert_answer(result, 4)
    assert not result.warnings
